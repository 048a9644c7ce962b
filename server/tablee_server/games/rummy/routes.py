"""Frustration Rummy's meld checker, as a page and in the API. It needs no table."""

from typing import Any

from flask import Blueprint, Response, request
from msgspec import UNSET, Struct, UnsetType

from tablee_events.rummy.cards import Meld, written
from tablee_events.rummy.edition import SMALLEST, Edition, Kind
from tablee_projections.rummy.state import Rummy
from tablee_projections.table import Table
from tablee_server.engine.fields import decode
from tablee_server.errors import Malformed, Refusal
from tablee_server.games.rummy.rules.checker import Question, verdict
from tablee_server.games.rummy.rules.rounds import decks_for
from tablee_server.registry import RULEBOOKS
from tablee_server.web import locale
from tablee_server.web.api.operations import operation
from tablee_server.web.context import server
from tablee_server.web.rendering import page
from tablee_templates.rules import Rules
from tablee_templates.translator import Translator

routes = Blueprint("rummy", __name__)


class CheckedMeld(Struct):
    kind: Kind
    cards: tuple[str, ...]
    stands_for: tuple[str, ...]


class Verdict(Struct):
    """It has `melds` if it is valid, or else the `reason` and the `rule` behind it."""

    valid: bool
    message: str
    melds: list[CheckedMeld] | UnsetType = UNSET
    reason: str | UnsetType = UNSET
    rule: str | UnsetType | None = UNSET


def _table(table_id: str) -> Table[Any]:
    """It is named in the query, so the request's own space may not be its."""
    return server().at(table_id).tables.now(table_id)


def _edition(table_id: str | None) -> Edition:
    """Our steps, or those of this table."""
    state = _table(table_id).state if table_id else None
    edition: Edition = state.edition if isinstance(state, Rummy) else RULEBOOKS["rummy"].edition()
    return edition


def _decks_at(table_id: str) -> int:
    """Those of the latest deal, or those that the next will take."""
    table = _table(table_id)
    state = table.state
    if isinstance(state, Rummy) and state.round:
        return state.round.decks
    return decks_for(len(state.playing if state else table.roster.seats))


@routes.get("/rummy/check")
def check_page() -> Response:
    table_id = request.args.get("table")
    return page(
        "rummy/checker.html", steps=_edition(table_id).steps, smallest=SMALLEST, table=table_id
    )


@routes.get("/api/v1/games/rummy/check")
@operation()
def check(
    meld: list[str], kind: str | None, step: int | None, decks: int | None, table: str | None
) -> Verdict:
    """Say whether cards make melds of Frustration Rummy. Each `meld` is like `5S,JK,7S,8S`."""
    melds = [cards.split(",") for cards in meld if cards.strip()]
    if not melds:
        raise Malformed("field_missing", field="meld")
    asked: dict[str, Any] = {"meld": melds, "kind": kind, "step": step}
    if decks is not None:
        asked["decks"] = decks
    elif table:
        asked["decks"] = _decks_at(table)
    question, say = decode(Question, asked), locale.translator()
    found = verdict(question, _edition(table))
    if isinstance(found, Refusal):
        # The rules of melds are the same whatever a table's options.
        rule, why = Rules("rummy", {}, say).explaining(found.code), found.worded(say)
        return Verdict(False, why, reason=found.code, rule=rule)
    sentences = [_sentence(meld, say) for meld in found]
    message = (
        say("rummy.checker.step", step=question.step) if question.step else " ".join(sentences)
    )
    return Verdict(True, message, [CheckedMeld(m.kind, m.cards, m.stands_for) for m in found])


def _sentence(meld: Meld, say: Translator) -> str:
    if meld.kind == "set":
        return say("rummy.checker.set", count=len(meld.cards))
    low, *_, high = meld.stands_for
    return say("rummy.checker.run", count=len(meld.cards), low=written(low), high=written(high))
