"""Which edition a table plays with, and what its game and the saved edition owe each other."""

import logging
from dataclasses import replace
from typing import Any

from tablee_events.board_edition import BoardEdition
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
        if not isinstance(old, BoardEdition) or old is new or old == new:
            return
        try:
            if given := self._editions.given(table_id):
                self._editions.amend(given.id, lambda saved: saved.repriced(old, new))
        except Refusal as refusal:
            # The move itself is saved, and the next game will only ask again.
            logger.error("a price was not remembered: %s", refusal.code)
