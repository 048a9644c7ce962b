"""What happens in a game of WAMA. Hands and the pile are cardboard, so only their sizes show."""

from typing import Literal

from msgspec import Struct

from tablee_events.cards import Log
from tablee_events.editions import HoldsEdition
from tablee_events.event import Event, Prompt, Started, named
from tablee_events.wama.edition import Edition

#: Where a face-up card lies, beside the pile.
Slot = Literal["left", "right"]
Source = Literal["pile", "left", "right"]
#: A tree was finished; no tree can grow; nobody has placed or drawn for two rounds; or the
#: game was played away from the server, and only its score was entered.
Ending = Literal["tree", "closed", "stalled", "scored"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    log: Log = "full"
    #: The edition's cards, which have numbers, or those of the published box, which we don't know.
    cards: Literal["edition", "box"] = "edition"
    #: With the box: what the sheet suggests for an objective that is ticked.
    descendant_points: int = 5
    secret_points: int = 5

    @property
    def follows(self) -> bool:
        """Whether each turn is entered. Unknown cards can only be scored."""
        return self.log == "full" and self.cards == "edition"


class Figures(Struct, frozen=True):
    #: The branch cards dealt to each player.
    hand: int
    #: The fewest cards in a finished tree, its descendant included.
    smallest_tree: int
    bonus: int


@named("wama.started")
class WamaStarted(Started, HoldsEdition, frozen=True):
    options: Settings
    figures: Figures
    edition: Edition


@named("wama.descendant_awaited")
class DescendantAwaited(Prompt, frozen=True, tag="descendant"):
    pass


@named("wama.action_awaited")
class ActionAwaited(Prompt, frozen=True, tag="action"):
    #: A card has been placed this turn.
    placed: bool


@named("wama.secret_awaited")
class SecretAwaited(Prompt, frozen=True, tag="secret"):
    pass


@named("wama.descendant_laid", "branch")
class DescendantLaid(Event, frozen=True):
    seat: int
    card: int


@named("wama.secret_told", "secret")
class SecretTold(Event, frozen=True):
    """The game's one secret. Nobody but its seat may learn `card` before the end."""

    seat: int
    #: None for a player who counts no secret objective.
    card: int | None


@named("wama.turned_up", "draw")
class TurnedUp(Event, frozen=True):
    slot: Slot
    #: None when a card lies there whose number has not been reported.
    card: int | None


@named("wama.slot_emptied")
class SlotEmptied(Event, frozen=True):
    slot: Slot


@named("wama.placed", "branch")
class Placed(Event, frozen=True):
    seat: int
    place: int
    card: int


@named("wama.drew", "draw")
class Drew(Event, frozen=True):
    seat: int
    source: Source
    #: Known only for a face-up card that had been reported.
    card: int | None


@named("wama.exchanged", "draw")
class Exchanged(Event, frozen=True):
    seat: int
    target: int


@named("wama.passed")
class Passed(Event, frozen=True):
    seat: int


@named("wama.hand_corrected")
class HandCorrected(Event, frozen=True):
    seat: int
    count: int


@named("wama.tree_entered", "branch")
class TreeEntered(Event, frozen=True):
    seat: int
    #: Card numbers by place, from place 1; none where no card lies.
    cards: tuple[int | None, ...]


@named("wama.points_entered", "score")
class PointsEntered(Event, frozen=True):
    """A player's count with the published box."""

    seat: int
    subtotal: int
    #: Each card's points, if they were tapped in one by one.
    cards: tuple[int, ...]
    #: What each objective brought; none if it was not met.
    descendant: int | None
    secret: int | None


@named("wama.first_named")
class FirstNamed(Event, frozen=True):
    """Who gets the bonus for finishing first, if anyone does."""

    seat: int | None


@named("wama.bonus_moved")
class BonusMoved(Event, frozen=True):
    """A corrected tree gives the bonus to this seat, or to nobody. Who was named is remembered."""

    seat: int | None


@named("wama.stopped")
class Stopped(Event, frozen=True):
    """Nobody plays any more. The game ends once every secret objective is known."""

    how: Ending


@named("wama.went_on")
class WentOn(Event, frozen=True):
    """A correction has shown that play should not have stopped."""
