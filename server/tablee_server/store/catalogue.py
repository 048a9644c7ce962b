"""The list of one space's tables."""

from msgspec.structs import replace

from tablee_projections.catalogue import Listing, Scores
from tablee_server.engine.command import UNDER_WAY
from tablee_server.registry import RULEBOOKS
from tablee_server.store.listings import Listings


class Catalogue:
    def __init__(self, everyones: Listings, space: str) -> None:
        self._everyones = everyones
        self._space = space
        self._listings = everyones.by_space[space]
        self.keep_up, self.catch_up = everyones.keep_up, everyones.catch_up
        everyones.results[space].update(self._listings)

    def listings(self, *, installed: bool = True) -> dict[str, Listing]:
        """Every table by id, the most recently played first."""
        self.catch_up()
        latest_first = reversed(self._listings.items())
        return {key: one for key, one in latest_first if one.game in RULEBOOKS or not installed}

    def listing(self, table_id: str) -> Listing | None:
        """As it was when the catalogue last caught up."""
        return self._listings.get(table_id)

    def take_results(self) -> set[str]:
        """The tables whose result may have come, gone or changed since the last call."""
        return self._everyones.results.pop(self._space, set())

    def note_scores(self, table_id: str, listing: Listing, scores: Scores) -> None:
        """Unless the table has moved on since that listing."""
        if self._listings.get(table_id) is listing:
            self._everyones.amend(table_id, replace(listing, scores=scores))

    def under_way(self, game: str) -> dict[str, Listing]:
        """The most recently played first."""
        self.keep_up()
        return {
            table_id: listing
            for table_id, listing in reversed(self._listings.items())
            if listing.game == game and listing.status in UNDER_WAY
        }
