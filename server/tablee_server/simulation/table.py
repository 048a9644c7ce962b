"""One simulated table, judged by the real rules and kept in memory."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any, Final, NamedTuple

import msgspec

from tablee_events.chain import Entry
from tablee_events.table import Level
from tablee_projections.roster import Seat
from tablee_projections.table import Table
from tablee_projections.turns import starting_with
from tablee_projections.view import View, view_of
from tablee_server.engine.command import Rulebook
from tablee_server.engine.policy import Action
from tablee_server.engine.referee import judge, offers
from tablee_server.registry import Policy

NAMES: Final = (
    "Léa", "Sam", "Inès", "Hugo", "Maryam", "Noé", "Jade", "Yanis", "Chloé", "Adam", "Lina", "Paul",
)  # fmt: skip


class SimulatedTable:
    def __init__(
        self,
        rulebook: Rulebook[Any],
        seed: str,
        watch: "Callable[[SimulatedTable], None] | None" = None,
    ) -> None:
        self.rulebook = rulebook
        self.random = Random(seed)
        self.table: Table[Any] = Table()
        self.entries: list[Entry] = []
        self.now = datetime(2026, 1, 1, 19, tzinfo=UTC)
        #: Options that overrule those which the game's simulated players would choose.
        self.options: dict[str, Any] = {}
        #: The levels of the last seats, which the computer plays.
        self.computers: tuple[Level, ...] = ()
        #: The real hands and piles of a card game, which the server cannot see.
        self.cardboard: Any = None
        #: For the summary: figures of this game, and what did or did not happen in it.
        self.measures: dict[str, int] = {}
        self.outcomes: dict[str, bool] = {}
        self._watch = watch

    @property
    def state(self) -> Any:
        return self.table.state

    @property
    def finished(self) -> bool:
        return self.table.status == "finished"

    def offers(self, device: str, *types: str) -> list[dict[str, Any]]:
        """What this device's screen would show as possible: all of it, or of these types."""
        commands = offers(self.rulebook, self.table, self.table.roster.actor(device))
        shown = map(msgspec.to_builtins, commands)
        return [offer for offer in shown if not types or offer["type"] in types]

    def view(self, device: str) -> Any:
        """What the game adds to this device's view."""
        return self.state.view(self.table.viewer(self.table.roster.actor(device)))

    def whole_view(self, device: str) -> View:
        viewer = self.table.viewer(self.table.roster.actor(device))
        return view_of(self.table, viewer, tuple(self.offers(device)))

    def next_move(self, policy: Policy) -> tuple[Seat, Action]:
        """That of the first seat to have one, going round from the seat that is awaited."""
        seats = starting_with(self.state.prompt.seat, self.table.roster.numbers)
        for seat in map(self.table.roster.seat, seats):
            if move := policy(self.whole_view(str(seat.device)), self.random):
                return seat, move
        raise RuntimeError(f"no seat has a move to make at {self.state.prompt}")

    def count(self, event_type: str) -> int:
        return sum(entry.event.type == event_type for entry in self.entries)

    def gather(self, players: int, **options: Any) -> None:
        """Open the table, and seat each person on a phone of their own."""
        self.host("open", options=options | self.options)
        people = players - len(self.computers)
        for seat in range(people):
            self.phone(seat, "join", name=NAMES[seat])
        for seat, level in enumerate(self.computers, people):
            self.host("add_seat", name=NAMES[seat], computer=True, level=level)

    def host(self, command: str, /, **fields: Any) -> None:
        self.send("host", {"type": command} | fields)

    def phone(self, seat: int, command: str, /, **fields: Any) -> None:
        self.send(f"phone-{seat}", {"type": command} | fields)

    def read_for(self, seat: int, command: str, /, **fields: Any) -> None:
        """Enter what is read off the real box. The host does it for a computer."""
        if seat in self.table.roster.computers:
            self.host(command, seat=seat, **fields)
        else:
            self.phone(seat, command, **fields)

    def seconds_for(self, command: dict[str, Any]) -> float:
        """How long people take before they send this."""
        return self.random.randint(3, 12)

    def send(self, device: str, command: dict[str, Any]) -> None:
        self.now += timedelta(seconds=self.seconds_for(command))
        body = {"id": str(self.table.version)} | command
        actor = self.table.roster.actor(device)
        entries, self.table = judge(
            self.rulebook, self.table, actor, body, self.random.randrange, self.now
        )
        self.entries += entries
        if self._watch:
            self._watch(self)


class Simulator(NamedTuple):
    """A game's honest players."""

    #: Plays one whole game, with so many players.
    play: Callable[[SimulatedTable, int], None]
    demo_options: dict[str, Any] = {}
    #: Given our edition, the one that the demo shows.
    demo_edition: Callable[[Any], Any] = lambda ours: ours
    #: They lift the limits that these players set themselves, which would end any trial game.
    trial_options: dict[str, Any] = {}
    #: Values of options that these players cannot follow, such as cards that only a box holds.
    cannot_play: dict[str, Any] = {}
