"""The tables that a device finds on its home page."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Final

from tablee_projections.catalogue import Listing
from tablee_projections.classes.places import place_of
from tablee_projections.regulars.lobby import RECENT_GAMES
from tablee_server.app.access import Access
from tablee_server.app.space import Space
from tablee_server.errors import Missing
from tablee_server.store.credentials import Caller
from tablee_server.store.ids import origin_of

#: The owner finds the older ones in the archive.
FINISHED_AT_HOME: Final = 5
AGAIN_AT_HOME: Final = 2

#: The spaces that a device owns or has played in, each with its rights there.
Visited = Iterable[tuple[Space, Access]]


def class_table(spaces: Visited) -> str | None:
    """The table of a class whose device this is."""
    for one, access in spaces:
        who = access.caller
        for table_id, listing in one.catalogue.listings().items() if not who.owner else ():
            if who.device in listing.roster.shared and (place := place_of(table_id)):
                with suppress(Missing):
                    if one.classes.table_at(place.key) == table_id:
                        return table_id
    return None


def last_name(listings: dict[str, Listing], who: Caller) -> str | None:
    """The name under which this device last had a seat of its own."""
    if who.device is None:
        return None
    ours = (one for table_id, one in listings.items() if origin_of(table_id) == "played")
    seats = (seat for listing in ours for seat in listing.roster.seats)
    return next((seat.name for seat in seats if seat.device == who.device), None)


def own_tables(spaces: Visited) -> dict[str, Listing]:
    found = [table for one in spaces for table in _listed(*one).items()]
    return dict(sorted(found, key=lambda one: _likely_wanted(one[1]), reverse=True))


def _likely_wanted(listing: Listing) -> tuple[bool, bool, datetime]:
    """Each look inside a box leaves an empty lobby, which must not bury a game under way."""
    return listing.status != "finished", bool(listing.roster.seats), listing.updated


def _listed(space: Space, access: Access) -> dict[str, Listing]:
    listings = space.catalogue.listings()
    own = {one: listing for one, listing in listings.items() if access.is_listed(one, listing)}
    finished = [table_id for table_id, listing in own.items() if listing.status == "finished"]
    archived = set(finished[FINISHED_AT_HOME:] if access.caller.owner else ())
    return {table_id: listing for table_id, listing in own.items() if table_id not in archived}


def to_play_again(space: Space, listings: dict[str, Listing], access: Access) -> dict[str, Listing]:
    """The caller's latest games that a rematch can follow, one for each group and title."""
    found: dict[object, str] = {}
    for result, contest, players in access.circle().games[:RECENT_GAMES]:
        listing = listings.get(result.id)
        if listing and access.has_hosted(result.id, listing) and len(found) < AGAIN_AT_HOME:
            found.setdefault((contest, frozenset(players)), result.id)
    latest = filter(listings.__contains__, map(space.directory.last_of_series, found.values()))
    return {one: listings[one] for one in latest if listings[one].status == "finished"}
