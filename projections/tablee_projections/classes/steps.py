"""What a class's command does at its tables. Steps are stored until they have been taken."""

from typing import Any

from msgspec import Struct

from tablee_projections.roster import Roster


class Opening(Struct, frozen=True, tag="open"):
    table_id: str
    game: str
    #: The devices that come along, and the table that they come from.
    company: Roster
    follows: str | None


class Sending(Struct, frozen=True, tag="send"):
    table_id: str
    command: dict[str, Any]


ClassStep = Opening | Sending
