"""The state of a game of Frustration Rummy."""

from functools import lru_cache
from typing import Any, Self

from msgspec.structs import replace

from tablee_events.event import Event
from tablee_events.rummy import events as e
from tablee_events.rummy.edition import Edition, Step
from tablee_events.table import Entered
from tablee_projections.phrase import Phrase
from tablee_projections.roster import Viewer
from tablee_projections.rummy.examples import pictured
from tablee_projections.rummy.phrases import tell
from tablee_projections.rummy.round import Round, Spread
from tablee_projections.rummy.view import MeldView, Piles, Player, RummyView
from tablee_projections.state import begin
from tablee_projections.turns import Turns, TurnState

Awaited = e.TallyAwaited | e.PickupAwaited | e.MeldsAwaited


class Rummy(TurnState, frozen=True, kw_only=True):
    options: e.Settings
    edition: Edition
    #: Each seat's step. One past the last is the finish.
    steps: dict[int, int]
    dealer: int
    #: The latest deal; none while too few are playing.
    round: Round | None = None
    prompt: Awaited | None = None
    sheet: tuple[e.Line, ...] = ()
    placings: tuple[e.Placed, ...] = ()

    ledger = None

    @property
    def turn(self) -> int | None:
        return self.prompt.seat if self.prompt and self.options.log == "full" else None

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
            case e.SheetCorrected(lines, markers):
                return {"sheet": self.sheet[: lines[0].round - 1] + lines, "steps": dict(markers)}
            case e.Placed(seat, step):
                return {"steps": self.steps | {seat: step}, "placings": (*self.placings, event)}
            case e.Reseated(order=order):
                return {"turns": replace(self.turns, order=order)}
            case Entered(seat) if seat in self.steps:
                out = tuple(other for other in self.turns.out if other != seat)
                return {"turns": replace(self.turns, out=out)}
            case Entered(seat):
                turns = replace(self.turns, order=(*self.turns.order, seat))
                return {"turns": turns, "steps": self.steps | {seat: 1}}
        return super()._changes(event)

    def view(self, viewer: Viewer) -> RummyView:
        deal = self.round
        cards = deal if self.options.log == "full" else None
        return RummyView(
            board=pictured(self.board),
            players=[self._player_view(cards, seat) for seat in self.turns.order],
            round=deal.number if deal else self.round_number,
            dealer=deal.dealer if deal else None,
            decks=deal.decks if deal else None,
            between_rounds=not (deal and deal.begun),
            prompt=self.prompt,
            sheet=self.sheet,
            piles=Piles(cards.stock, len(cards.discards), cards.top) if cards else None,
            melds=[_meld_view(*laid) for laid in cards.melds.items()] if cards else [],
        )

    def _player_view(self, cards: Round | None, seat: int) -> Player:
        return Player(
            seat=seat,
            step=self.steps[seat],
            playing=seat in self.playing,
            new=self.is_new(seat),
            laid=self.open_round is not None and seat in self.open_round.laid,
            cards=cards.hands.get(seat) if cards else None,
        )

    def tell(self, event: Event) -> Phrase | None:
        return tell(event)


@lru_cache(maxsize=4096)
def _meld_view(number: int, spread: Spread) -> MeldView:
    meld = spread.meld
    return MeldView(number, spread.seat, meld.kind, meld.cards, meld.stands_for, meld.takes)


@begin.register
def _(started: e.RummyStarted) -> Rummy:
    seats = started.seats
    return Rummy(
        options=started.options,
        edition=started.edition,
        turns=Turns(seats),
        steps=dict.fromkeys(seats, 1),
        dealer=seats[-1],
    )
