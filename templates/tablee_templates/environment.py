"""The Jinja environment of the screens."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from tablee_templates.compiled import compiled_templates
from tablee_templates.figures import drawing_of, lettering_of
from tablee_templates.folders import loader
from tablee_templates.fragments import afresh
from tablee_templates.icons import icon
from tablee_templates.messages import LANGUAGES
from tablee_templates.names import abridged, name_style
from tablee_templates.sharing import SharingEnvironment


def _sends(command: Mapping[str, Any], /, **more: Any) -> Markup:
    """The attribute that makes a button or a form send this."""
    fields = json.dumps({**command, **more}, separators=(",", ":"))
    return Markup('data-send="{}"').format(fields)


def _offered(
    actions: Iterable[Mapping[str, Any]], kind: str, /, **fields: Any
) -> list[Mapping[str, Any]]:
    """The actions of a type that have these values."""
    wanted = {"type": kind, **fields}.items()
    return [action for action in actions if wanted <= action.items()]


@cache
def _environment() -> Environment:
    environment = SharingEnvironment(
        loader=loader("screens"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
        bytecode_cache=compiled_templates(),
    )
    environment.globals.update(icon=icon, sends=_sends, languages=LANGUAGES, reused=afresh)
    environment.globals.update(drawing_of=drawing_of, lettering_of=lettering_of)
    environment.filters.update(
        offered=_offered,
        abridged=abridged,
        name_style=name_style,
        account="seat:{}".format,
        numbered=enumerate,
        lookup=lambda key, mapping: mapping[key],
    )
    return environment


def render(template: str, context: Mapping[str, Any]) -> str:
    return _environment().get_template(template).render(context)
