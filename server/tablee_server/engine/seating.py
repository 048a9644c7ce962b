"""Who sits at the table, and on which device."""

from typing import Annotated, Any, get_args

from msgspec import Meta, Struct

from tablee_events.table import (
    BankerAppointed,
    Colour,
    DeviceAssigned,
    Level,
    Retired,
    SeatMoved,
    SeatRemoved,
    SeatRestyled,
    SeatsOrdered,
    SeatTaken,
)
from tablee_projections.roster import Seat, computer_device, is_computer_device
from tablee_projections.table import G
from tablee_server.engine.capacity import free_colours, require_room
from tablee_server.engine.command import (
    ALWAYS,
    LOBBY,
    UNDER_WAY,
    Command,
    Draft,
    Right,
    Rulebook,
    Scene,
)
from tablee_server.engine.fields import Name, Numbers, Word, each
from tablee_server.errors import Forbidden, Malformed, Refusal


def seat_someone(
    draft: Draft[Any],
    name: str,
    wish: Colour | None,
    device: str | None,
    level: Level | None = None,
) -> int:
    """Two people may pick one colour at the same moment: the second gets another."""
    free = free_colours(draft.rulebook, draft.table)
    seat = draft.roster.next_seat
    colour = wish if wish and wish in free else free[0]
    draft.emit(SeatTaken(seat, name, colour, computer_device(seat) if level else device, level))
    return seat


def seat_again(draft: Draft[Any], former: Seat) -> None:
    """Give a removed seat back, with its colour and its device unless they have been taken."""
    taken = {seat.colour for seat in draft.roster.seats}
    free = (colour for colour in (former.colour, *get_args(Colour)) if colour not in taken)
    device = former.device if draft.roster.seat_on(former.device) is None else None
    colour = next(free, former.colour)
    draft.emit(SeatTaken(former.number, former.name, colour, device, former.level))


def unseat(draft: Draft[Any], seat: int) -> None:
    if draft.roster.banker == seat:
        draft.emit(BankerAppointed(None))
    draft.emit(SeatRemoved(seat))


def _require_unseated(scene: Scene[Any], device: str | None) -> None:
    if (seat := scene.roster.seat_on(device)) is not None:
        raise Refusal("already_seated", seat=seat)


class Join(Command[Any], frozen=True, tag="join"):
    """Take a seat on one's own device. After the start it takes the host's `add_seat`."""

    right = Right.ANYONE
    during = LOBBY

    name: Name
    colour: Colour | None = None

    def check(self, scene: Scene[Any]) -> None:
        _require_unseated(scene, scene.actor.device)
        require_room(scene.rulebook, scene.table)

    def apply(self, draft: Draft[Any]) -> None:
        seat_someone(draft, self.name, self.colour, draft.actor.device)


class ClaimSeat(Command[Any], frozen=True, tag="claim_seat"):
    """Someone whom the host has seated arrives with a phone."""

    right = Right.ANYONE
    during = LOBBY

    def check(self, scene: Scene[Any]) -> None:
        _require_unseated(scene, scene.actor.device)
        if scene.roster.seat(scene.seat).device:
            raise Refusal("seat_has_device", seat=scene.seat)

    def apply(self, draft: Draft[Any]) -> None:
        draft.emit(SeatMoved(draft.seat, draft.actor.device))


class _ForSomeone(Command[Any], frozen=True, kw_only=True):
    """The host says who plays a seat: a device, the computer, or a person with no phone."""

    right = Right.HOST

    device: Word | None = None
    computer: bool = False
    level: Level | None = None

    @property
    def computer_level(self) -> Level | None:
        return (self.level or "ordinary") if self.computer else None

    def check(self, scene: Scene[Any]) -> None:
        if self.computer and not scene.rulebook.has_computers:
            raise Refusal("no_computers")
        if self.level and not self.computer:
            raise Malformed("level_without_computer")
        if self.device and (self.computer or is_computer_device(self.device)):
            raise Refusal("computer_device")
        _require_unseated(scene, self.device)


class AddSeat(_ForSomeone, frozen=True, tag="add_seat"):
    during = (*LOBBY, *UNDER_WAY)

    name: Name
    colour: Colour | None = None

    def check(self, scene: Scene[Any]) -> None:
        super().check(scene)
        require_room(scene.rulebook, scene.table)

    def apply(self, draft: Draft[Any]) -> None:
        seat = seat_someone(draft, self.name, self.colour, self.device, self.computer_level)
        if draft.table.play and draft.rulebook.welcome:
            draft.rulebook.welcome(draft, seat)


class Person(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    colour: Colour | None = None
    device: Word | None = None


class AddSeats(Command[Any], frozen=True, tag="add_seats"):
    """A whole group sits down, or nobody does."""

    right = Right.HOST
    during = LOBBY

    people: Annotated[tuple[Person, ...], Meta(min_length=1), each(Person)]

    def apply(self, draft: Draft[Any]) -> None:
        for person in self.people:
            one = AddSeat(person.name, person.colour, device=person.device)
            one.check(draft)
            one.apply(draft)


class Restyle(Command[Any], frozen=True, tag="restyle"):
    """Change a seat's name or colour."""

    during = ALWAYS

    name: Name | None = None
    colour: Colour | None = None

    def check(self, scene: Scene[Any]) -> None:
        allowed = [None, scene.roster.seat(scene.seat).colour]
        if self.colour not in allowed + free_colours(scene.rulebook, scene.table):
            raise Refusal("colour_taken")

    def apply(self, draft: Draft[Any]) -> None:
        seat = draft.roster.seat(draft.seat)
        draft.emit(SeatRestyled(seat.number, self.name or seat.name, self.colour or seat.colour))


class MoveSeat(_ForSomeone, frozen=True, tag="move_seat"):
    """Hand a seat to another device, to the computer, or to none. The old device loses it."""

    during = ALWAYS

    def apply(self, draft: Draft[Any]) -> None:
        seat, old = draft.seat, draft.roster.seat(draft.seat).device
        device = computer_device(seat) if self.computer else self.device
        draft.emit(SeatMoved(seat, device, self.computer_level))
        # A lost phone must keep no right, and its holder must find theirs on the new one.
        if old and old != draft.actor.device and (role := draft.roster.roles.get(old)):
            draft.emit(DeviceAssigned(old, None))
            if self.device and self.device not in draft.roster.roles:
                draft.emit(DeviceAssigned(self.device, role))
        if self.computer and draft.roster.banker == seat:
            draft.emit(BankerAppointed(None))
        if self.computer or is_computer_device(old):
            draft.reconsider()


class Retire(Command[G], frozen=True, tag="retire"):
    """A player leaves early, or the host says that they have."""

    during = UNDER_WAY

    def check(self, scene: Scene[G]) -> None:
        scene.require_self_or_host()
        scene.require_playing(scene.seat)

    def apply(self, draft: Draft[G]) -> None:
        draft.emit(Retired(draft.seat))
        self.give_back(draft)
        draft.reconsider()

    def give_back(self, draft: Draft[G]) -> None:
        """Emit what becomes of all that the player held."""


def retire_in(rulebook: Rulebook[Any]) -> type[Retire[Any]] | None:
    """Nobody can leave a game that has none."""
    return next((kind for kind in rulebook.commands if issubclass(kind, Retire)), None)


class RemoveSeat(Command[Any], frozen=True, tag="remove_seat"):
    """After the start, the host removes a seat made by mistake. It leaves the game first."""

    during = (*LOBBY, *UNDER_WAY)

    def check(self, scene: Scene[Any]) -> None:
        scene.require_self_or_host()
        if scene.table.play and not scene.viewer.hosts:
            raise Forbidden("host_only")
        if scene.table.play and not retire_in(scene.rulebook):
            raise Refusal(f"status_{scene.table.status}")

    def apply(self, draft: Draft[Any]) -> None:
        retire = retire_in(draft.rulebook)
        if retire and draft.table.play and draft.seat in draft.state.playing:
            retire().apply(draft)
        unseat(draft, draft.seat)
        draft.reconsider()


class OrderSeats(Command[Any], frozen=True, tag="order_seats"):
    right = Right.HOST
    during = LOBBY

    order: Numbers

    def check(self, scene: Scene[Any]) -> None:
        if sorted(self.order) != sorted(scene.roster.numbers):
            raise Refusal("order_incomplete")

    def apply(self, draft: Draft[Any]) -> None:
        draft.emit(SeatsOrdered(self.order))


COMMANDS = (
    Join,
    ClaimSeat,
    AddSeat,
    AddSeats,
    Restyle,
    MoveSeat,
    RemoveSeat,
    OrderSeats,
)
