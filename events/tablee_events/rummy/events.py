"""What happens in a game of Frustration Rummy."""

from typing import Literal

from msgspec import Struct

from tablee_events.cards import Log
from tablee_events.editions import HoldsEdition
from tablee_events.event import Event, Prompt, Started, named
from tablee_events.rummy.cards import Card, End, Meld
from tablee_events.rummy.edition import Edition

Source = Literal["stock", "discard"]
#: Pairs of a seat and its step.
Markers = tuple[tuple[int, int], ...]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    log: Log = "full"
    #: A shorter game, of this many of the board's first steps.
    steps: int | None = None
    #: The last step counts only for whoever also goes out in that round.
    go_out: bool = False


class Line(Struct, frozen=True):
    """One round on the score sheet."""

    round: int
    dealer: int
    #: Who played it, and the step that each was on.
    markers: Markers
    #: Who laid their step.
    laid: tuple[int, ...]
    out: int | None
    #: Who finished the board in it; of several, the first to lay.
    winner: int | None = None

    @property
    def steps(self) -> dict[int, int]:
        return dict(self.markers)


@named("rummy.started")
class RummyStarted(Started, HoldsEdition, frozen=True):
    options: Settings
    edition: Edition


@named("rummy.dealt")
class Dealt(Event, frozen=True):
    """A round is dealt, or dealt again because someone came or went before its first draw."""

    round: int
    dealer: int
    seats: tuple[int, ...]
    decks: int
    #: The cards in each hand, and those left in the stock once one is turned up.
    hand: int
    stock: int


@named("rummy.halted")
class Halted(Event, frozen=True):
    """Too few are left to deal. This seat's deal comes next, or else that of the first after."""

    dealer: int


@named("rummy.tally_awaited")
class TallyAwaited(Prompt, frozen=True, tag="tally"):
    """The score sheet waits for the round that this seat dealt."""


@named("rummy.pickup_awaited")
class PickupAwaited(Prompt, frozen=True, tag="pickup"):
    pass


@named("rummy.melds_awaited")
class MeldsAwaited(Prompt, frozen=True, tag="melds"):
    """The seat has drawn: it may lay cards, and must discard."""


@named("rummy.turned_up", "draw")
class TurnedUp(Event, frozen=True):
    """The top of the discard pile, which nobody had named, is this card."""

    card: Card


@named("rummy.drew", "draw")
class Drew(Event, frozen=True):
    seat: int
    source: Source
    #: Known only if it came from the discard pile, and had been named.
    card: Card | None = None


@named("rummy.restocked")
class Restocked(Event, frozen=True):
    """All the discards but the top one have become the stock."""

    stock: int


@named("rummy.step_laid", "meld")
class StepLaid(Event, frozen=True):
    seat: int
    step: int
    melds: tuple[Meld, ...]


@named("rummy.melded", "meld")
class Melded(Event, frozen=True):
    seat: int
    meld: Meld


@named("rummy.added", "meld")
class Added(Event, frozen=True):
    seat: int
    #: The meld's number. A round's melds count from 1, in the order in which they were laid.
    number: int
    cards: tuple[Card, ...]
    #: None for a set.
    end: End | None
    #: The meld as it now is.
    meld: Meld


@named("rummy.discarded", "discard")
class Discarded(Event, frozen=True):
    seat: int
    card: Card


@named("rummy.scored", "score")
class Scored(Event, frozen=True):
    line: Line
    #: Everyone's step after it. One past the last is the finish.
    markers: Markers


@named("rummy.sheet_mended", "score")
class SheetCorrected(Event, frozen=True):
    #: The round that was wrong, then every later one as it now reads.
    lines: tuple[Line, ...]
    markers: Markers


@named("rummy.placed")
class Placed(Event, frozen=True):
    """A marker is put on a step for this round, whatever the rounds before it come to."""

    seat: int
    step: int
    round: int


@named("rummy.reseated")
class Reseated(Event, frozen=True):
    seat: int
    left_of: int
    order: tuple[int, ...]


@named("rummy.hand_corrected")
class HandCorrected(Event, frozen=True):
    seat: int
    count: int
    stock: int


@named("rummy.piles_corrected")
class PilesCorrected(Event, frozen=True):
    stock: int
    discards: int
    top: Card | None


@named("rummy.meld_corrected")
class MeldCorrected(Event, frozen=True):
    number: int
    #: None if it is not on the table at all.
    meld: Meld | None
    stock: int
