"""An edition's answers, and a table without them. The server decides who may see them."""

from typing import Any, Final

from msgspec.structs import replace

from tablee_events.editions import Quiz, edition_in
from tablee_projections.table import Table

#: Stands for an answer that is withheld.
MASK: Final = "•••"


def questions_in(edition: object) -> frozenset[str]:
    """A question is known by its letters, so that a copy of an edition shares the original's."""
    texts = edition.quizzed if isinstance(edition, Quiz) else ()
    return frozenset("".join(filter(str.isalnum, text.casefold())) or text for text in texts)


def pinned_edition(table: Table[Any]) -> Any:
    """None before the start, and in a game that has no edition."""
    return edition_in(table.state)


def without_answers(table: Table[Any]) -> Table[Any]:
    """For showing only. No view, sentence or report that is built from it can hold an answer."""
    edition = pinned_edition(table)
    if table.play is None or not isinstance(edition, Quiz):
        return table
    state = replace(table.play.state, edition=edition.without_answers(MASK))
    return replace(table, play=replace(table.play, state=state))
