"""The meld checker: a verdict on some cards, with no table."""

from itertools import chain
from typing import Literal

from msgspec import Struct

from tablee_events.rummy.cards import Meld
from tablee_events.rummy.edition import Edition, Kind
from tablee_server.engine.fields import Number
from tablee_server.errors import Malformed, Refusal
from tablee_server.games.rummy.rules.fields import Melds
from tablee_server.games.rummy.rules.melds import read_meld, read_step, require_copies


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    meld: Melds
    #: By default, either will do.
    kind: Kind | None = None
    step: Number | None = None
    decks: Literal[2, 3] = 3


def verdict(question: Question, edition: Edition) -> tuple[Meld, ...] | Refusal:
    """The melds that the cards make, or why they make none. An unclear question raises."""
    step = question.step
    if step is not None and not 1 <= step <= len(edition.steps):
        raise Malformed("no_such_step", number=step, most=len(edition.steps))
    if step is not None and question.kind:
        raise Malformed("field_invalid", field="kind")
    try:
        require_copies(list(chain(*question.meld)), (), question.decks, "too_many_copies")
        if step is None:
            return tuple(read_meld(cards, question.kind) for cards in question.meld)
        return read_step(edition.step(step), question.meld)
    except Refusal as why:
        return why
