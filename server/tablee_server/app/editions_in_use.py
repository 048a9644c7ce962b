"""Which questions are being played with. `access` decides from this who may see their answers.

An edition is in use while a class has chosen it, or a game is under way with it. Two editions that
share a question count as one, since a teacher's own is often a copy of ours.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, Final, Literal

from tablee_events.editions import Quiz
from tablee_events.event import Started
from tablee_events.table import Opened, Resumed
from tablee_projections.answers import pinned_edition, questions_in
from tablee_projections.catalogue import Listing
from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.places import place_of
from tablee_projections.table import Table
from tablee_server.app.classes.service import Classes
from tablee_server.app.tables import Tables
from tablee_server.engine.command import UNDER_WAY
from tablee_server.errors import Missing, Refusal, is_one_table
from tablee_server.store.catalogue import Catalogue
from tablee_server.store.classes import ClassStore
from tablee_server.store.ids import origin_of
from tablee_server.store.log import Log

#: What uses an edition. Each refusal has a wording for both.
Use = Literal["class", "game"]

_TABLES_REMEMBERED: Final = 10_000
#: Tables that pinned equal editions share one set.
_questions: Final = lru_cache(maxsize=64)(questions_in)


class EditionsInUse:
    def __init__(
        self, tables: Tables, catalogue: Catalogue, store: ClassStore, classes: Classes, log: Log
    ) -> None:
        self._tables = tables
        self._catalogue = catalogue
        self._store = store
        self._classes = classes
        self._log = log
        # A game's questions never change, and loading its table is slow.
        self._questions_at = lru_cache(_TABLES_REMEMBERED)(self._read_questions_at)
        #: The owner's leave is never taken back.
        self._with_leave: set[str] = set()
        #: The version up to which each table's events have been searched for it.
        self._searched_to: dict[str, int] = {}

    def is_held(self, table_id: str, table: Table[Any]) -> bool:
        """Whether this is a guest's game, whose questions a class has chosen since it began."""
        if table.status not in UNDER_WAY or table.imported or place_of(table_id):
            return False
        used = self.by_class(table.game, pinned_edition(table))
        return used and not self.has_leave(table_id, table)

    def has_leave(self, table_id: str, table: Table[Any]) -> bool:
        """Whether the owner opened this table, or started or resumed its game."""
        searched = self._searched_to.get(table_id, 0)
        if table_id not in self._with_leave and searched < table.version:
            if any(
                isinstance(entry.event, Opened | Started | Resumed)
                for entry in self._log.entries(table_id, after=searched, upto=table.version)
                if entry.cause and entry.cause.actor.role == "owner"
            ):
                self._with_leave.add(table_id)
            self._searched_to[table_id] = table.version
        return table_id in self._with_leave

    def use_of(
        self,
        game: str,
        edition: object,
        *,
        besides: str | None = None,
        played_by: str | None = None,
    ) -> Use | None:
        """With `played_by`, a game outside a class counts only if that device is in it."""
        if self.by_class(game, edition, besides):
            return "class"
        for table_id, listing in self.games_with(game, edition):
            concerned = played_by is None or listing.roster.actor(played_by).role != "visitor"
            if concerned and table_id != besides:
                return "game"
        return None

    def by_class(self, game: str, edition: object, besides: str | None = None) -> bool:
        """Every push of a guest's game asks, so a server with no class answers at once."""
        if not isinstance(edition, Quiz) or not (classrooms := self._store.listed()):
            return False
        if any(_questions(edition) & chosen for chosen in self._chosen_by(classrooms, game)):
            return True
        games = self.games_with(game, edition, among=place_of)
        return any(table_id != besides for table_id, _ in games)

    def games_with(
        self, game: str, edition: object, among: Callable[[str], object] = bool
    ) -> Iterator[tuple[str, Listing]]:
        """The games under way that share a question with this edition."""
        if isinstance(edition, Quiz) and (questions := _questions(edition)):
            for table_id, listing in self._catalogue.under_way(game).items():
                counts = among(table_id) and origin_of(table_id) == "played"
                if counts and questions & self._questions_at(table_id):
                    yield table_id, listing

    def _chosen_by(self, classrooms: list[Classroom], game: str) -> Iterator[frozenset[str]]:
        for classroom in classrooms:
            if classroom.game == game:
                with suppress(Missing):  # Its edition was deleted, and it cannot start.
                    yield _questions(self._classes.rulebook(game, classroom.edition).edition())

    def _read_questions_at(self, table_id: str) -> frozenset[str]:
        try:
            return _questions(pinned_edition(self._tables.stored(table_id)))
        except Refusal as refusal:
            if not is_one_table(refusal):
                raise
            return frozenset()  # Nobody can play there.
