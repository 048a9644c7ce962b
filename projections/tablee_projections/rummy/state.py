"""The state of a game of Frustration Rummy."""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.event import Event
from tablee_events.rummy import events as e
from tablee_events.rummy.edition import Edition, Step
from tablee_events.table import Entered, Retired
from tablee_projections.board import Turns
from tablee_projections.phrase import Phrase
from tablee_projections.roster import Viewer
from tablee_projections.rummy.phrases import tell
from tablee_projections.rummy.round import Round
from tablee_projections.rummy.view import RummyView, view_of
from tablee_projections.state import begin

Awaited = e.TallyAwaited | e.PickupAwaited | e.MeldsAwaited


class Rummy(Struct, frozen=True):
    options: e.Settings
    edition: Edition
    #: Who sits where, and who is sitting out.
    circle: Turns
    #: Each seat's step. One past the last is the finish.
    steps: dict[int, int]
    dealer: int
    #: The latest deal; none while too few are playing.
    round: Round | None = None
    prompt: Awaited | None = None
    sheet: tuple[e.Line, ...] = ()
    placings: tuple[e.Placed, ...] = ()

    @property
    def turn(self) -> int | None:
        return self.prompt.seat if self.prompt and self.options.log == "full" else None

    @property
    def playing(self) -> tuple[int, ...]:
        return self.circle.playing

    @property
    def ledger(self) -> None:
        return None

    @property
    def scores(self) -> dict[int, int]:
        """The steps that each has behind them."""
        return {seat: step - 1 for seat, step in self.steps.items()}

    @property
    def board(self) -> tuple[Step, ...]:
        return self.edition.steps[: self.options.steps]

    @property
    def round_number(self) -> int:
        return len(self.sheet) + 1

    @property
    def open_round(self) -> Round | None:
        """The round that is dealt and not yet on the sheet."""
        return self.round if self.round and self.round.number == self.round_number else None

    @property
    def winner(self) -> int | None:
        return next((line.winner for line in self.sheet if line.winner is not None), None)

    def is_new(self, seat: int) -> bool:
        """Whether this seat has yet to finish a round or lay a step."""
        laid = self.round is not None and seat in self.round.laid
        return not laid and all(seat not in line.steps for line in self.sheet)

    def after(self, event: Event) -> Self:
        # Half of all events are prompts, which move no card.
        if isinstance(event, Awaited):
            return replace(self, prompt=event)
        changes = {"round": self.round.after(event) if self.round else None}
        return replace(self, **changes | self._changes(event))

    def _changes(self, event: Event) -> dict[str, Any]:
        match event:
            case e.Dealt(dealer=dealer):
                return {"round": Round.of(event), "dealer": dealer}
            case e.Halted(dealer):
                return {"round": None, "prompt": None, "dealer": dealer}
            case e.Scored(line, markers):
                return {"sheet": (*self.sheet, line), "steps": dict(markers), "prompt": None}
            case e.SheetMended(lines, markers):
                return {"sheet": self.sheet[: lines[0].round - 1] + lines, "steps": dict(markers)}
            case e.Placed(seat, step):
                return {"steps": self.steps | {seat: step}, "placings": (*self.placings, event)}
            case e.Reseated(order=order):
                return {"circle": replace(self.circle, order=order)}
            case Entered(seat) if seat in self.steps:
                out = tuple(other for other in self.circle.out if other != seat)
                return {"circle": replace(self.circle, out=out)}
            case Entered(seat):
                circle = replace(self.circle, order=(*self.circle.order, seat))
                return {"circle": circle, "steps": self.steps | {seat: 1}}
            case Retired():
                return {"circle": self.circle.after(event)}
        return {}

    def remembering(self, later: Self) -> Self:
        return self

    def view(self, viewer: Viewer) -> RummyView:
        return view_of(self)

    def tell(self, event: Event) -> Phrase | None:
        return tell(event)


@begin.register
def _(started: e.RummyStarted) -> Rummy:
    seats = started.seats
    return Rummy(started.options, started.edition, Turns(seats), dict.fromkeys(seats, 1), seats[-1])
