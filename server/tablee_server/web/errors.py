"""Refusals as the wire carries them: a status, a code and a sentence."""

import logging
from contextlib import suppress
from typing import Final

from werkzeug.exceptions import HTTPException

from tablee_server.errors import Refusal, Unavailable
from tablee_server.views.translators import translator_for
from tablee_server.web.context import services
from tablee_server.web.identity import language

_HTTP_CODES: Final = {404: "not_found", 405: "wrong_method", 413: "too_large", 500: "server_fault"}

logger = logging.getLogger("tablee")


def explain(error: Refusal | HTTPException, table_id: str | None) -> tuple[dict[str, str], int]:
    if isinstance(error, HTTPException):
        status = error.code or 500
        refusal = Refusal(_HTTP_CODES.get(status, "bad_request"))
    else:
        status, refusal = error.status, error
    if isinstance(error, Unavailable):
        where = f" at table {table_id}" if table_id else ""
        logger.error("%s%s: %s", refusal.code, where, error.__cause__)
    say = translator_for(language())
    with suppress(Refusal):
        say = translator_for(language(), services().tables.now(table_id)) if table_id else say
    message = say(f"refusal.{refusal.code}", **refusal.values)
    return {"error": refusal.code, "message": message}, status
