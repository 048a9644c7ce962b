"""What a live page is given beside its view."""

from typing import Any

from msgspec import Struct

from tablee_events.money import Currency
from tablee_events.table import Colour
from tablee_projections.classes.places import Place
from tablee_projections.regulars.lobby import Suggestions
from tablee_projections.roster import SeatView
from tablee_projections.table import Status
from tablee_server.app.join_requests import JoinRequest
from tablee_server.app.network_status import NetworkStatus
from tablee_server.store.editions import Saved
from tablee_server.web.live.regulars import TallyLine


class Setting(Struct, frozen=True):
    """The fields of a view that are the same for all and seldom change. Every region sees them."""

    game: str
    title: str
    status: Status
    options: dict[str, Any]
    currency: Currency | None
    seats: tuple[SeatView, ...]
    banker: int | None


class PageContext(Struct, frozen=True, kw_only=True):
    """What is around a table, and not in its events. Fields with a default depend on the viewer."""

    online: tuple[int, ...]
    free_colours: list[Colour]
    has_room: bool
    has_moves_to_undo: bool
    just_resumed: bool
    #: No person is left for the computers to play with.
    computers_stopped: bool
    #: An undo has given a computer the move, which it is in no hurry to make.
    computer_waits: bool
    may_leave: bool
    #: A class does it in its own register, which must stay in step with its tables.
    marks_absences: bool
    place: Place | None
    #: Before a class's game, those who are put at this table, and whether each is absent.
    pupils: dict[str, bool]
    held: bool
    code: str
    rematch: str | None

    device: str | None = None
    #: The seats that have a device of their own, which is neither this one nor connected.
    offline: tuple[int, ...] = ()
    #: No other device has come to this table.
    alone: bool = False
    #: Each by its device, and the seat that already has the name under which it asks, if any.
    requests: dict[str, JoinRequest] = {}
    namesakes: dict[str, int] = {}
    #: A host on a device that the table has never seen may be one of its absent players.
    may_be_returning: bool = False
    shared_devices: tuple[str, ...] = ()
    barred: bool = True
    looks_back: bool = False
    record_withheld: str | None = None
    address: str = ""
    addresses: dict[str, str] = {}
    unreachable: bool = False
    network: NetworkStatus | None = None
    #: For a host: the server's address has changed, and a device of this table has yet to follow.
    address_changed: bool = False
    #: For the owner, in the lobby of a game that has editions: those saved, and the one chosen.
    editions: list[Saved] | None = None
    edition: Saved | None = None
    #: In the lobby and at the end, for those at the table; and for a host in the lobby.
    tally: tuple[TallyLine, ...] = ()
    suggested: Suggestions | None = None
