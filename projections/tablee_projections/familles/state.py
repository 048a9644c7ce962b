"""The state of a game of 7 familles. The hands are cardboard: only their sizes are known."""

from collections import Counter
from functools import cached_property
from typing import Any, Self

from msgspec.structs import replace

from tablee_events.event import Event
from tablee_events.familles import events as e
from tablee_events.familles.edition import FAMILY_SIZE, Edition
from tablee_events.table import Ended, Reopened
from tablee_projections.familles.phrases import tell
from tablee_projections.familles.seen import Seen
from tablee_projections.familles.view import FamillesView, FamilyView, Player
from tablee_projections.phrase import Phrase
from tablee_projections.roster import Viewer
from tablee_projections.state import begin
from tablee_projections.turns import Turns, TurnState


class Familles(TurnState, frozen=True, kw_only=True, dict=True):
    options: e.Settings
    edition: Edition
    #: How many cards each seat holds, and the pile. Only a full log keeps them up to date.
    hands: dict[int, int]
    pile: int
    #: In the order in which they were laid, which settles a tie.
    laid: tuple[e.Laid, ...] = ()
    #: By seat, the families that were already laid when a recount last changed its hand.
    recounted: dict[int, tuple[int, ...]] = {}
    prompt: e.AskAwaited | e.ReplyAwaited | e.LuckAwaited | None = None
    last_ask: e.Asked | None = None
    seen: Seen = Seen()
    #: Those who are out of cards. They still count as playing, since they can still win.
    out: tuple[int, ...] = ()
    over: bool = False

    ledger = None

    @property
    def scores(self) -> dict[int, int]:
        counts = Counter(laid.seat for laid in self.laid)
        return {seat: counts[seat] for seat in self.turns.order}

    @property
    def ranking(self) -> list[int]:
        """Ruling 9: most families first, and among equals whoever laid one earliest."""
        scores, earliest = self.scores, [laid.seat for laid in self.laid] + list(self.playing)
        return sorted(self.playing, key=lambda seat: (-scores[seat], earliest.index(seat)))

    @property
    def logs_all(self) -> bool:
        return self.options.log == "full"

    @property
    def owners(self) -> dict[int, int]:
        """By laid family."""
        return {laid.family: laid.seat for laid in self.laid}

    @property
    def unlaid(self) -> list[int]:
        owners = self.owners
        return [family for family in self.options.families if family not in owners]

    @property
    def holders(self) -> list[int]:
        return [seat for seat in self.playing if self.hands[seat]]

    @property
    def hands_by_seat(self) -> tuple[int | None, ...]:
        return tuple(self.hands.get(seat) for seat in range(max(self.hands) + 1))

    def cards_of(self, family: int) -> list[int]:
        return [card.number for card in self.edition.family[family].cards]

    def whole_in(self, places: dict[int, int], seat: int) -> list[int]:
        """The families of which `places` puts every card in this seat's hand."""
        whole = (f for f in self.unlaid if all(places.get(c) == seat for c in self.cards_of(f)))
        return list(whole)[: self.hands[seat] // FAMILY_SIZE]

    def laid_with(self, family: int, before: int | None) -> tuple[e.Laid, ...]:
        """The laid families, had this one come just before that one, or else last."""
        owners = self.owners
        order = [one for one in owners if one != family]
        order.insert(len(order) if before is None else order.index(before), family)
        return tuple(e.Laid(owners[one], one) for one in order)

    def after(self, event: Event) -> Self:
        return replace(self, seen=self.seen.after(event), **self._changes(event))

    def _changes(self, event: Event) -> dict[str, Any]:
        match event:
            case e.Asked():
                return {"last_ask": event}
            case e.Given(seat, to):
                return {"hands": self._hands_with({seat: -1, to: 1})}
            case e.Drew(seat) | e.Refilled(seat):
                return {"hands": self._hands_with({seat: 1}), "pile": self.pile - 1}
            case e.Laid(seat):
                return {
                    "hands": self._hands_with({seat: -FAMILY_SIZE}),
                    "laid": (*self.laid, event),
                }
            case e.WentOut(seat):
                return {"out": (*self.out, seat)}
            case e.HandReturned(seat, count):
                hands = self._hands_with({seat: -count})
                return {"hands": hands, "pile": self.pile + count, "out": ()}
            case e.CountsCorrected(hands, pile):
                counts = {seat: held for seat, held in enumerate(hands) if held is not None}
                out = tuple(seat for seat in self.out if not (pile or counts[seat]))
                changed = (seat for seat in counts if counts[seat] != self.hands[seat])
                recounted = self.recounted | dict.fromkeys(changed, tuple(self.owners))
                return {"hands": counts, "pile": pile, "out": out, "recounted": recounted}
            case e.FamilyCorrected(family, None):
                return self._unlaying(family)
            case e.FamilyCorrected(family, int(owner), cards):
                return self._reassigning(family, owner, cards)
            case e.FamilyReordered(family, before):
                return {"laid": self.laid_with(family, before)}
            case Ended() | Reopened():
                return {"over": isinstance(event, Ended), "prompt": None}
        return super()._changes(event)

    def _hands_with(self, changes: dict[int, int]) -> dict[int, int]:
        return {seat: held + changes.get(seat, 0) for seat, held in self.hands.items()}

    def _reassigning(self, family: int, owner: int, cards: int) -> dict[str, Any]:
        former = self.owners[family]
        return {
            "laid": tuple(e.Laid(owner, family) if o.family == family else o for o in self.laid),
            "hands": self._hands_with({former: cards, owner: -cards}),
            "out": tuple(seat for seat in self.out if seat != former or not cards),
        }

    def _unlaying(self, family: int) -> dict[str, Any]:
        former = self.owners[family]
        return {
            "laid": tuple(one for one in self.laid if one.family != family),
            "hands": self._hands_with({former: FAMILY_SIZE}),
            "out": tuple(seat for seat in self.out if seat != former),
            "recounted": {
                seat: tuple(one for one in families if one != family)
                for seat, families in self.recounted.items()
            },
        }

    def view(self, viewer: Viewer) -> FamillesView:
        if not (self.options.open_book or viewer.hindsight):
            return self._public_view
        places = self.seen.places
        known = {c: places[c] for f in self.unlaid for c in self.cards_of(f) if c in places}
        return replace(self._public_view, known=known)

    @cached_property
    def _public_view(self) -> FamillesView:
        owners, places, ask = self.owners, self.seen.places, self.last_ask
        families = [self.edition.family[number] for number in self.options.families]
        return FamillesView(
            families=[
                FamilyView(
                    number=f.number,
                    name=f.name,
                    domain=f.domain,
                    colour=f.colour,
                    picture=f.picture,
                    cards=self.cards_of(f.number),
                    owner=owners.get(f.number),
                )
                for f in families
            ],
            cards={card.number: card for family in families for card in family.cards},
            hands=list(self.hands_by_seat) if self.logs_all else None,
            pile=self.pile if self.logs_all else None,
            dealer=self.turns.order[-1],
            players=[
                Player(
                    seat=seat,
                    families=[laid.family for laid in self.laid if laid.seat == seat],
                    whole=self.whole_in(places, seat),
                    out=seat in self.out,
                )
                for seat in self.playing
            ],
            ranking=self.ranking,
            laid=list(owners),
            prompt=self.prompt,
            last_ask=ask,
            obtained=ask is not None and places.get(ask.card) == ask.seat,
            known={},
        )

    def tell(self, event: Event) -> Phrase | None:
        """Ruling 11: remembering is the game, so only the last ask is told in full."""
        forgotten = not (self.over or self.options.open_book or event == self.last_ask)
        return tell(event, self.edition, forgotten=forgotten)


@begin.register
def _(started: e.FamillesStarted) -> Familles:
    seats, options = started.seats, started.options
    pile = FAMILY_SIZE * len(options.families) - options.hand * len(seats)
    hands = dict.fromkeys(seats, options.hand)
    return Familles(
        options=options, edition=started.edition, turns=Turns(seats), hands=hands, pile=pile
    )
