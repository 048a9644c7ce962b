"""The state of a game of WAMA."""

from functools import cached_property
from typing import Any, get_args

from msgspec.structs import replace

from tablee_events.board import TurnBegan, TurnSkipped
from tablee_events.event import Event
from tablee_events.table import Ended, Reopened
from tablee_events.wama import events as e
from tablee_events.wama.edition import Edition
from tablee_events.wama.places import ROOT
from tablee_projections.phrase import Phrase
from tablee_projections.roster import Viewer
from tablee_projections.state import begin
from tablee_projections.turns import Turns, TurnState
from tablee_projections.wama.phrases import tell
from tablee_projections.wama.score import Score, score_box, score_tree
from tablee_projections.wama.tree import Missing, Tree
from tablee_projections.wama.view import Deck, Player, WamaView, holds_alone


class Wama(TurnState, frozen=True, kw_only=True, dict=True):
    options: e.Settings
    figures: e.Figures
    edition: Edition
    #: By seat: card numbers by place.
    trees: dict[int, dict[int, int]]
    hands: dict[int, int]
    #: A slot that has no card is left out; a card that was not reported is none.
    face_up: dict[e.Slot, int | None]
    prompt: e.DescendantAwaited | e.ActionAwaited | e.SecretAwaited | None = None
    #: By seat, for those who have told theirs.
    secrets: dict[int, int | None] = {}
    #: For each card that was taken face up, the seats in whose hand it may be.
    holders: dict[int, tuple[int, ...]] = {}
    #: A card has been placed this turn.
    placed: bool = False
    #: Who has just drawn, and may still exchange.
    drawer: int | None = None
    #: Turns begun since a card was last placed or drawn.
    idle: int = 0
    #: By seat, with the published box.
    counts: dict[int, e.PointsEntered] = {}
    #: Who has the bonus, and who was said to have finished first. A corrected tree may part them.
    first: int | None = None
    named_first: int | None = None
    stopped: e.Ending | None = None
    #: The secret objectives are public.
    opened: bool = False

    ledger = None

    @property
    def turn(self) -> int | None:
        return self.prompt.seat if self.prompt else None

    @property
    def scores(self) -> dict[int, int]:
        return {seat: self.score(seat, with_secret=self.opened).total for seat in self.trees}

    @property
    def pile(self) -> int:
        """The branch cards that are nowhere else. Corrections may have claimed too many."""
        laid = sum(place != ROOT for tree in self.trees.values() for place in tree)
        elsewhere = laid + sum(self.hands.values()) + len(self.face_up)
        return max(len(self.edition.ancestors) - elsewhere, 0)

    @property
    def owners(self) -> dict[int, int]:
        """The seat of each card that everyone knows to be someone's."""
        secrets = self.secrets if self.opened else {}
        laid = {card: seat for seat, tree in self.trees.items() for card in tree.values()}
        return laid | {card: seat for seat, card in secrets.items() if card is not None}

    @property
    def finishers(self) -> list[int]:
        return [seat for seat in self.playing if self.missing(seat).nothing]

    def tree(self, seat: int) -> Tree:
        return Tree.of(self.trees[seat], self.edition)

    def missing(self, seat: int) -> Missing:
        return self.tree(seat).missing(self.figures.smallest_tree)

    def entered(self, seat: int) -> bool:
        return bool(self.trees[seat]) or seat in self.counts

    def score(self, seat: int, *, with_secret: bool) -> Score:
        bonus = self.figures.bonus if seat == self.first else 0
        if seat in self.counts:
            return score_box(self.counts[seat], bonus)
        number = self.secrets.get(seat) if with_secret else None
        secret = None if number is None else self.edition.secret[number]
        return score_tree(self.tree(seat), secret, bonus)

    def _changes(self, event: Event) -> dict[str, Any]:
        match event:
            case TurnBegan():
                return {"turns": self.turns.after(event), "idle": self.idle + 1, "placed": False}
            case TurnSkipped():
                return {"drawer": None}
            case e.DescendantLaid(seat, card):
                return {"trees": self._growing(seat, ROOT, card)}
            case e.SecretTold(seat, secret):
                return {"secrets": self.secrets | {seat: secret}}
            case e.TurnedUp(slot, shown):
                return {"face_up": self.face_up | {slot: shown}}
            case e.SlotEmptied(slot):
                return {"face_up": {s: card for s, card in self.face_up.items() if s != slot}}
            case e.Placed(seat, place, card):
                trees, hands = self._growing(seat, place, card), self._dealing(seat, -1)
                return {"trees": trees, "hands": hands, "placed": True, "drawer": None, "idle": 0}
            case e.Drew(seat, _, taken):
                holders = self.holders | ({} if taken is None else {taken: (seat,)})
                hands = self._dealing(seat, 1)
                return {"hands": hands, "holders": holders, "drawer": seat, "idle": 0}
            case e.Exchanged(seat, target):
                return {"holders": self._mingling({seat, target}), "drawer": None}
            case e.HandCorrected(seat, count):
                return {"hands": self.hands | {seat: count}}
            case e.TreeEntered(seat, cards):
                tree = {place: card for place, card in enumerate(cards, ROOT) if card is not None}
                return {"trees": self.trees | {seat: tree}}
            case e.PointsEntered(seat):
                return {"counts": self.counts | {seat: event}}
            case e.FirstNamed(first):
                return {"first": first, "named_first": first}
            case e.BonusMoved(first):
                return {"first": first}
            case e.Stopped(how):
                return {"stopped": how, "prompt": None, "drawer": None}
            case e.WentOn():
                told = {seat: card for seat, card in self.secrets.items() if card is not None}
                return {"stopped": None, "secrets": told}
            case Ended():
                return {"opened": True, "prompt": None}
            case Reopened():
                return {"opened": False}
        return super()._changes(event)

    def _growing(self, seat: int, place: int, card: int) -> dict[int, dict[int, int]]:
        return self.trees | {seat: self.trees[seat] | {place: card}}

    def _dealing(self, seat: int, count: int) -> dict[int, int]:
        return self.hands | {seat: self.hands[seat] + count}

    def _mingling(self, pair: set[int]) -> dict[int, tuple[int, ...]]:
        """Ruling 8: after an exchange, what either may have held, both may hold."""
        return {
            card: tuple(sorted(pair.union(seats))) if pair.intersection(seats) else seats
            for card, seats in self.holders.items()
        }

    def view(self, viewer: Viewer) -> WamaView:
        edition, follows = self.edition, self.options.follows
        enters_trees = self.options.cards == "edition" and (
            viewer.corrects if follows else bool(viewer.plays)
        )
        return WamaView(
            follows=follows,
            players=[self._shown_to(viewer, player) for player in self._players],
            prompt=self.prompt,
            pile=self.pile if follows else 0,
            face_up={
                slot: None if card is None else edition.ancestor[card]
                for slot, card in self.face_up.items()
            },
            owners=self.owners,
            first=self.first,
            stopped=self.stopped,
            figures=self.figures,
            deck=Deck(
                families=edition.family,
                numbers=edition.numbers,
                descendants=edition.descendants,
                secrets=sorted(edition.secret),
                ancestors=edition.ancestors if enters_trees else (),
            ),
        )

    @cached_property
    def _players(self) -> list[Player]:
        """As everyone sees them."""
        return [self._player(seat) for seat in self.turns.order]

    def _player(self, seat: int) -> Player:
        tree = self.tree(seat)
        return Player(
            seat=seat,
            tree=tree.cards,
            free=tree.free,
            missing=tree.missing(self.figures.smallest_tree),
            hand=self.hands[seat],
            told=seat in self.secrets,
            entered=self.entered(seat),
            score=self.score(seat, with_secret=self.opened),
            secret=None,
            count=self.counts.get(seat),
        )

    def _shown_to(self, viewer: Viewer, player: Player) -> Player:
        # A look is only granted on the seat's own turn, and ends with the next move.
        sees = holds_alone(viewer, player.seat) or (viewer.peeking and player.seat == self.turn)
        if not (sees or viewer.hindsight):
            return player
        whole = self.score(player.seat, with_secret=True)
        score = whole if viewer.hindsight else player.score
        return replace(player, score=score, secret=whole.secret if sees else None)

    def tell(self, event: Event) -> Phrase | None:
        return tell(event, self.edition)


@begin.register
def _(started: e.WamaStarted) -> Wama:
    follows = started.options.follows
    return Wama(
        options=started.options,
        figures=started.figures,
        edition=started.edition,
        turns=Turns(started.seats),
        trees={seat: {} for seat in started.seats},
        hands=dict.fromkeys(started.seats, started.figures.hand if follows else 0),
        face_up=dict.fromkeys(get_args(e.Slot) if follows else ()),
        # A table that only scores has already turned its secret objectives over.
        opened=not follows,
    )
