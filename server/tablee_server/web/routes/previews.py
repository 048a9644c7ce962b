"""What a correction would do, shown before anything is saved."""

import secrets
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from flask import Blueprint, Response

from tablee_events.money import BANK
from tablee_projections.history import tell
from tablee_projections.phrase import Phrase
from tablee_projections.table import Table
from tablee_server.engine.flow import Correction
from tablee_server.engine.referee import judge, read_command
from tablee_server.errors import Malformed
from tablee_server.web import identity, locale
from tablee_server.web.bodies import reply, sent
from tablee_server.web.identity import space

routes = Blueprint("previews", __name__, url_prefix="/t/<table_id>")


@routes.post("/preview")
def correction(table_id: str) -> Response:
    """Corrections alone: to try an ordinary move would show a card or an answer unnoticed."""
    actor = identity.access().require_known(table_id)
    table, rulebook = space().tables.now(table_id), space().tables.rulebook(table_id)
    if not isinstance(body := sent(), dict):
        raise Malformed("not_an_object")
    body = body | {"reason": "?"}
    if not isinstance(read_command(rulebook, table, body), Correction):
        raise Malformed("field_invalid", field="type")
    _, after = judge(rulebook, table, actor, body, secrets.randbelow, datetime.now(UTC))
    say = locale.translator(table)
    return reply({"lines": [say(one.key, **one.values) for one in _outcome(table, after)]})


def _outcome(before: Table[Any], after: Table[Any]) -> Iterator[Phrase]:
    _reason, *changes = tell(after.moves[-1], after.state).phrases
    yield from changes
    if before.status == "finished" and after.status != "finished":
        yield Phrase("correction.reopens")
    if before.ledger and after.ledger:
        for account, held in before.ledger.balances.items():
            if account != BANK and (now := after.ledger.balances[account]) != held:
                yield Phrase("correction.cash", {"account": account, "before": held, "after": now})
    elif before.state and after.state:
        for seat, score in before.state.scores.items():
            if (now := after.state.scores.get(seat, score)) != score:
                yield Phrase("correction.score", {"seat": seat, "before": score, "after": now})
