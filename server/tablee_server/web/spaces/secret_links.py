"""Showing a secret link. It comes only in answer to a POST, and so is in no history or cache."""

from dataclasses import dataclass
from typing import Any

from flask import Response
from markupsafe import Markup

from tablee_printables.qr import uncached_qr_svg
from tablee_server.web.bodies import reply
from tablee_server.web.rendering import page_values
from tablee_templates.environment import render


@dataclass(frozen=True)
class SecretLink:
    name: str
    url: str
    qr: Markup

    @classmethod
    def to(cls, name: str, url: str) -> "SecretLink":
        return cls(name, url, Markup(uncached_qr_svg(url)))


def showing(target: str, **values: Any) -> Response:
    """What static/js/spaces.js puts in place of the page's content."""
    return reply({"html": render(target, page_values(**values))})
