"""A class's tables store references. The names are looked up in its list, each time."""

from collections.abc import Mapping
from contextlib import suppress

from tablee_projections.catalogue import Listing
from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.places import place_of
from tablee_projections.roster import is_reference, reference_to
from tablee_server.engine.fields import LONGEST_NAME
from tablee_server.errors import Refusal
from tablee_server.store.classes import ClassStore


class PupilNames:
    def __init__(self, classes: ClassStore) -> None:
        self._classes = classes

    def at(self, table_id: str) -> dict[str, str]:
        """The name for each reference at this table. A pupil who was removed has none."""
        if place := place_of(table_id):
            with suppress(Refusal):  # The game goes on even if its class cannot be read.
                classroom = self._classes.find(place.class_id)
                seated = classroom.lineups.get(table_id, {}).values()
                labels = classroom.labels()
                return {reference_to(p): labels[p][:LONGEST_NAME] for p in seated if p in labels}
        return {}


def named_in_games(classroom: Classroom, listings: Mapping[str, Listing]) -> set[int]:
    """The pupils whose very names are in a game's events, as format 1 stored them."""
    return {
        lineup[seat.number]
        for table_id, lineup in classroom.lineups.items()
        if table_id in listings
        for seat in listings[table_id].roster.seats
        if seat.number in lineup and not is_reference(seat.name)
    }
