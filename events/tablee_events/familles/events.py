"""What happens in a game of 7 familles. Cards and families are named by their numbers."""

from msgspec import Struct

from tablee_events.cards import Log
from tablee_events.editions import HoldsEdition
from tablee_events.event import Event, Prompt, Started, named
from tablee_events.familles.edition import Edition


class Settings(Struct, frozen=True):
    log: Log
    #: The families in play.
    families: tuple[int, ...]
    #: How many cards each player is dealt.
    hand: int
    #: Whoever gets the card that they asked for goes on asking.
    ask_again: bool
    #: The screens remember, for young children, which cards everyone has seen.
    open_book: bool


@named("familles.started")
class FamillesStarted(Started, HoldsEdition, frozen=True):
    """The cards are dealt, by the last of `seats`."""

    options: Settings
    edition: Edition


@named("familles.ask_awaited")
class AskAwaited(Prompt, frozen=True, tag="ask"):
    pass


@named("familles.asked", "ask")
class Asked(Event, frozen=True):
    seat: int
    target: int
    card: int


@named("familles.reply_awaited")
class ReplyAwaited(Prompt, frozen=True, tag="reply"):
    pass


@named("familles.given", "ask")
class Given(Event, frozen=True):
    seat: int
    to: int
    card: int


@named("familles.denied", "ask")
class Denied(Event, frozen=True):
    seat: int
    card: int


@named("familles.luck_awaited")
class LuckAwaited(Prompt, frozen=True, tag="luck"):
    pass


@named("familles.drew", "draw")
class Drew(Event, frozen=True):
    """After a miss, the asker took the top card, and said whether it was the one wanted."""

    seat: int
    wanted: int
    lucky: bool


@named("familles.refilled", "draw")
class Refilled(Event, frozen=True):
    """A player with no cards took the top one."""

    seat: int


@named("familles.laid", "family")
class Laid(Event, frozen=True):
    seat: int
    family: int


@named("familles.went_out")
class WentOut(Event, frozen=True):
    """A player has no cards, and no pile to draw from."""

    seat: int


@named("familles.hand_returned")
class HandReturned(Event, frozen=True):
    """The cards of a player who left are shuffled into the pile."""

    seat: int
    count: int


@named("familles.counts_corrected")
class CountsCorrected(Event, frozen=True):
    #: By seat; none for a seat that was never dealt in.
    hands: tuple[int | None, ...]
    pile: int


@named("familles.family_corrected")
class FamilyCorrected(Event, frozen=True):
    """A laid family is another player's; or, with no owner, it had not been laid."""

    family: int
    owner: int | None
    #: The cards that the new owner's hand loses, and the former owner's gets back.
    cards: int = 0


@named("familles.family_reordered")
class FamilyReordered(Event, frozen=True):
    """A family was laid just before another; or, with no other, after them all."""

    family: int
    before: int | None
