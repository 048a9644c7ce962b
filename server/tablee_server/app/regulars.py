"""The regulars: the catalogue's results and the owner's decisions, put together in memory."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Final

from cachetools import LRUCache
from msgspec.structs import replace

from tablee_projections.catalogue import Listing, Scores
from tablee_projections.classes.places import place_of
from tablee_projections.regulars.circle import Circle, Counted
from tablee_projections.regulars.decisions import Decisions
from tablee_projections.regulars.results import Result, result_of
from tablee_projections.roster import Roster, plain_name
from tablee_server.app.archive import Archive
from tablee_server.app.tables import Tables
from tablee_server.errors import Missing, Refusal, is_one_table
from tablee_server.jobs.slices import in_slices
from tablee_server.registry import RULEBOOKS
from tablee_server.store.catalogue import Catalogue
from tablee_server.store.decisions import DecisionStore
from tablee_server.store.erasing import Eraser
from tablee_server.store.ids import origin_of
from tablee_server.views.translators import translator_for
from tablee_templates.messages import LANGUAGES

_CIRCLES_KEPT: Final = 200


def has_regulars(table_id: str) -> bool:
    return origin_of(table_id) != "demo" and place_of(table_id) is None


class Regulars:
    def __init__(
        self,
        catalogue: Catalogue,
        store: DecisionStore,
        tables: Tables,
        archive: Archive,
        eraser: Eraser,
    ) -> None:
        self._catalogue = catalogue
        self._store = store
        self._tables = tables
        self._archive = archive
        self._eraser = eraser
        self._games_by_name = {
            plain_name(translator_for(language)(f"{game}.title")): game
            for game in RULEBOOKS
            for language in LANGUAGES
        }
        #: Those that the games below were counted with.
        self.decisions = Decisions()
        self._at_tables: dict[str, Counted] = {}
        self._everyone = Circle([])
        self._circles: LRUCache[str | None, Circle] = LRUCache(_CIRCLES_KEPT)

    def everyone(self) -> Circle:
        """Pushes ask, so no other greenlet runs unless the catalogue is far behind."""
        self._catalogue.keep_up()
        decisions = self._store.current()
        changed = self._catalogue.take_results()
        if changed or decisions is not self.decisions:
            self._count(changed, decisions)
        return self._everyone

    def met_by(self, device: str | None) -> Circle:
        """The games at which a device had a place."""
        games = self.everyone().games
        if device not in self._circles:
            self._circles[device] = Circle([one for one in games if device in one.result.devices])
        return self._circles[device]

    def contest(self, game: str, title: str) -> str:
        """A title that is a game's name, in any language, counts with that game's tables."""
        return self._games_by_name.get(plain := plain_name(title), plain) or game

    def told_apart(self, table_id: str, roster: Roster) -> Roster:
        """A game's people, under the names that the owner has moved it to."""
        named = partial(self._store.current().name_at, table_id)
        seats = (replace(seat, name=named(seat.number, seat.name)) for seat in roster.seats)
        return replace(roster, seats=tuple(seats))

    def require(self, player: str) -> Circle:
        if player not in (circle := self.everyone()).by_player:
            raise Missing("unknown_player")
        return circle

    def with_scores(self, player: str) -> Circle:
        """Only playing a game through gives its scores. The catalogue keeps them from then on."""
        for result, _, _ in in_slices(self.require(player).by_player[player]):
            if not result.on_paper and result.lowest_wins is None:
                self._read_scores(result.id)
        self._catalogue.catch_up()
        return self.require(player)

    # The owner's decisions

    def merge(self, player: str, into: str) -> None:
        self.require(player)
        self.require(into)
        if player == into:
            raise Refusal("same_player")
        self._store.change(lambda decisions: decisions.merging(player, into))

    def separate(self, player: str, spelling: str) -> None:
        if self._store.current().merges.get(spelling) != player:
            raise Missing("unknown_player")
        self._store.change(lambda decisions: decisions.separating(spelling))

    def move(self, player: str, game: str, name: str) -> None:
        games = self.require(player).by_player[player]
        players = next((one.players for one in games if one.result.id == game), None)
        if players is None:
            raise Missing("unknown_result")
        if self.decisions.player(name) in players:
            raise Refusal("already_in_game", name=name)
        self._store.change(lambda decisions: decisions.moving(game, players[player].seat, name))

    def add_paper_game(self, result: Result) -> None:
        decisions, met = self._store.current(), set()
        for part in result.parts:
            if decisions.player(part.name) in met:
                raise Refusal("already_in_game", name=part.name)
            met.add(decisions.player(part.name))
        self._store.change(lambda decisions: decisions.adding([result]))

    def remove_paper_game(self, game: str) -> None:
        if game not in self._store.current().paper_games:
            raise Missing("unknown_result")
        self._store.change(lambda decisions: decisions.removing(game), erases=True)
        self._eraser.scrub()

    def tables_naming(self, player: str) -> dict[str, Listing]:
        """Finished or not, and even if the seat has since been removed or renamed."""
        counted = {one.result.id for one in self.require(player).by_player[player]}
        decisions = self.decisions

        def names(table_id: str, listing: Listing) -> bool:
            meant = (decisions.name_at(table_id, seat, name) for seat, name in listing.names)
            return table_id in counted or player in map(decisions.player, meant)

        listings = in_slices(self._catalogue.listings(installed=False).items())
        return {one: listed for one, listed in listings if has_regulars(one) and names(one, listed)}

    def erase(self, player: str, expected: int | None = None) -> None:
        """A name cannot leave a hashed game, so the game goes. The others keep its result."""
        doomed = self.tables_naming(player)
        if expected not in (None, len(doomed)):
            raise Refusal("erasure_changed")
        for table_id in in_slices(doomed):
            self._read_scores(table_id)
        kept = self._results_of(doomed)
        self._store.change(lambda one: one.adding(kept).without_parts_of(player), erases=True)
        for table_id in doomed:
            with suppress(Missing):
                self._archive.erase(table_id)
        self._store.change(lambda decisions: decisions.without_spellings_of(player), erases=True)
        self.everyone()
        self._eraser.scrub()

    def forget(self, table_id: str) -> None:
        """Its names leave the memory too."""
        if table_id in self._at_tables:
            self.everyone()

    def _results_of(self, tables: Collection[str]) -> list[Result]:
        return [one.result for one in self.everyone().games if one.result.id in tables]

    def _read_scores(self, table_id: str) -> None:
        try:
            listing, table = self._catalogue.listing(table_id), self._tables.glance(table_id)
        except Refusal as refusal:
            if is_one_table(refusal):
                return
            raise
        if listing and table.state:
            lowest_wins = RULEBOOKS[table.game].contest(table.options).lowest_wins
            self._catalogue.note_scores(table_id, listing, Scores(table.state.scores, lowest_wins))

    def _count(self, changed: set[str], decisions: Decisions) -> None:
        before, self.decisions = self.decisions, decisions
        if decisions is not before:
            moved = decisions.moves.keys() | before.moves.keys()
            changed |= moved if decisions.merges == before.merges else moved | set(self._at_tables)
        for table_id in changed:
            self._at_tables.pop(table_id, None)
            if result := self._result_at(table_id):
                self._at_tables[table_id] = self._counted(result)
        # An erasure that was cut short leaves a game in both.
        on_paper = (one for one in decisions.paper_games.values() if one.id not in self._at_tables)
        games = [*self._at_tables.values(), *map(self._counted, on_paper)]
        self._everyone = Circle(sorted(games, key=lambda one: one.result.time, reverse=True))
        self._circles.clear()

    def _result_at(self, table_id: str) -> Result | None:
        listing = self._catalogue.listing(table_id)
        if listing is None or not has_regulars(table_id):
            return None
        result = result_of(table_id, listing, imported=origin_of(table_id) == "imported")
        return result.with_scores(listing.scores) if result and listing.scores else result

    def _counted(self, typed: Result) -> Counted:
        result = self.decisions.applied_to(typed)
        contest = self.contest(result.game, result.title)
        return Counted(result, contest, self.decisions.players_of(result))
