"""The language and the time zone of whoever sent a request."""

from functools import cache
from typing import Any, Final
from zoneinfo import ZoneInfo, available_timezones

from flask import request

from tablee_projections.table import Table
from tablee_server.views.translators import translator_for
from tablee_server.web.origins import comes_from_elsewhere
from tablee_templates.messages import LANGUAGES
from tablee_templates.translator import Translator

LANGUAGE_COOKIE: Final = "tablee_language"
#: The pages' script sets it.
ZONE_COOKIE: Final = "tablee_zone"

_zones = cache(available_timezones)


def language() -> str:
    chosen = "" if comes_from_elsewhere() else request.cookies.get(LANGUAGE_COOKIE, "")
    wanted = (tag.partition("-")[0].lower() for tag in (chosen, *request.accept_languages.values()))
    return next((tag for tag in wanted if tag in LANGUAGES), LANGUAGES[0])


def zone() -> ZoneInfo | None:
    """None stands for the server's own."""
    name = request.cookies.get(ZONE_COOKIE)
    return ZoneInfo(name) if name and name in _zones() else None


def translator(table: Table[Any] | None = None) -> Translator:
    return translator_for(language(), table, zone())
