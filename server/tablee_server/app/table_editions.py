"""Which edition a table plays with, and what its game and the saved edition owe each other."""

import logging
from dataclasses import replace
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from tablee_events.pictures import pictures_in
from tablee_projections.answers import pinned_edition
from tablee_projections.table import Table
from tablee_server.engine.command import Rulebook
from tablee_server.errors import Refusal
from tablee_server.registry import RULEBOOKS
from tablee_server.store.editions import Editions
from tablee_server.store.pictures import Pictures

logger = logging.getLogger("tablee")


class TableEditions:
    def __init__(self, editions: Editions, pictures: Pictures) -> None:
        self._editions = editions
        self._pictures = pictures

    def rulebook(self, table_id: str, table: Table[Any]) -> Rulebook[Any]:
        """Its edition is the one that the game pinned, or else the one that it would pin."""
        usual = RULEBOOKS[table.game]
        if table.play and pinned_edition(table) is None:
            return usual

        def edition() -> Any:
            if table.play:
                return pinned_edition(table)
            given = self._editions.given(table_id)
            return self._editions.content(given) if given else usual.edition()

        return replace(usual, edition=edition)

    def hold_pictures(self, table_id: str, before: Table[Any], after: Table[Any]) -> None:
        if after.play and not before.play:
            self._pictures.hold(table_id, pictures_in(pinned_edition(after)))

    def remember(self, table_id: str, before: Table[Any], after: Table[Any]) -> None:
        """A price entered during a game goes into the saved edition, and an undo takes it out."""
        old, new = pinned_edition(before), pinned_edition(after)
        if old is None or old is new or old == new:
            return
        try:
            if given := self._editions.given(table_id):
                self._editions.amend(given.id, lambda saved: _merged(saved, old, new))
        except Refusal as refusal:
            # The move itself is saved, and the next game will only ask again.
            logger.error("a price was not remembered: %s", refusal.code)


def _merged(saved: Any, old: Any, new: Any) -> Any:
    """Make the change from `old` to `new` in `saved`, but not where the owner has made another."""
    if saved == old:
        return new
    if old == new:
        return saved
    if isinstance(saved, Struct):
        was, now = asdict(old), asdict(new)
        return type(saved)(**{n: _merged(v, was[n], now[n]) for n, v in asdict(saved).items()})
    if isinstance(saved, tuple):
        changes = dict(zip(_names(old), zip(old, new, strict=True), strict=True))
        return tuple(
            _merged(row, *changes[name]) if name in changes else row
            for name, row in zip(_names(saved), saved, strict=True)
        )
    return saved


def _names(squares: tuple[Any, ...]) -> list[tuple[str, int]]:
    """What finds a square again once the owner has moved it: its name, and which of that name."""
    names = [square.name for square in squares]
    return [(name, names[:place].count(name)) for place, name in enumerate(names)]
