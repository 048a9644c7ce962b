"""Refusals as the wire carries them: a status, a code, a sentence, and any rule behind it."""

import logging
from contextlib import suppress
from typing import Any, Final

from msgspec import UNSET, Struct, UnsetType
from werkzeug.exceptions import HTTPException

from tablee_printables.press.unprintable import OutOfOrder, Unprintable
from tablee_projections.table import Table
from tablee_server.app.facts import facts_at
from tablee_server.app.metrics import FAULTS
from tablee_server.errors import Malformed, Refusal, Unavailable
from tablee_server.views.translators import translator_for
from tablee_server.web.context import server
from tablee_server.web.locale import language
from tablee_templates.rules import Rules, outline_of
from tablee_templates.translator import Translator

Failure = Refusal | Unprintable | HTTPException

_HTTP_CODES: Final = {404: "not_found", 405: "wrong_method", 413: "too_large", 500: "server_fault"}

logger = logging.getLogger("tablee")


class Refused(Struct):
    """Some refusals add fields of their own."""

    error: str
    message: str
    rule: str | UnsetType = UNSET


def explain(error: Failure, table_id: str | None = None) -> tuple[dict[str, Any], int]:
    say = translator_for(language())
    if isinstance(error, HTTPException):
        status = error.code or 500
        refusal = Refusal(_HTTP_CODES.get(status, "bad_request"))
    elif isinstance(error, Unprintable):
        kind = Unavailable if isinstance(error, OutOfOrder) else Malformed
        status, refusal = kind.status, kind(error.code, **error.worded(say))
    else:
        status, refusal = error.status, error
    if status >= 500:
        FAULTS.labels(refusal.code).inc()
    if isinstance(refusal, Unavailable):
        where = f" at table {table_id}" if table_id else ""
        cause = error.__cause__ if refusal is error else error
        logger.error("%s%s: %s", refusal.code, where, cause)
    failure = {"error": refusal.code, **refusal.details}
    if table_id:
        with suppress(Refusal):
            table = server().at(table_id).tables.now(table_id)
            say = translator_for(language(), table)
            failure |= _rule_behind(refusal, table_id, table, say)
    return failure | {"message": refusal.worded(say)}, status


def _rule_behind(
    refusal: Refusal, table_id: str, table: Table[Any], say: Translator
) -> dict[str, str]:
    """The facts are looked up only when they matter, since the store itself may be failing."""
    if not outline_of(table.game).explains(refusal.code):
        return {}
    facts = facts_at(server().at(table_id), table_id, table)
    rule = Rules(table.game, facts, say).explaining(refusal.code)
    return {"rule": rule} if rule else {}
