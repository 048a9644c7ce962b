"""Asking the host for a place at a table."""

from typing import Any

from msgspec import Struct

from tablee_events.table import Colour
from tablee_projections.roster import Roster
from tablee_server.engine.fields import Name, Number
from tablee_server.errors import Malformed


class JoinRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """A device asks the host for a seat back, for a new one, or to be the shared device."""

    seat: Number | None = None
    name: Name | None = None
    colour: Colour | None = None
    shared: bool = False

    def __post_init__(self) -> None:
        if [self.seat is not None, self.name is not None, self.shared].count(True) != 1:
            raise Malformed("knock_unclear")

    def approval(self, device: str) -> dict[str, Any]:
        """The command by which the host says yes."""
        if self.shared:
            return {"type": "assign_device", "device": device, "role": "shared"}
        if self.name is None:
            return {"type": "move_seat", "device": device, "seat": self.seat}
        return {"type": "add_seat", "device": device, "name": self.name, "colour": self.colour}

    def is_answered(self, device: str, roster: Roster) -> bool:
        return device in roster.roles if self.shared else roster.seat_on(device) is not None
