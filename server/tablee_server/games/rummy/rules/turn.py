"""A turn in a full log: draw, lay what one can, discard."""

from itertools import chain

from msgspec import field

from tablee_events.rummy import events as e
from tablee_events.rummy.cards import End, without, written
from tablee_projections.rummy.round import Round, Spread
from tablee_projections.rummy.state import Rummy
from tablee_server.engine.command import Command, Draft, Right, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.errors import Refusal
from tablee_server.games.rummy.rules.fields import Card, Cards, Melds
from tablee_server.games.rummy.rules.melds import extended, read_meld, read_step, require_copies
from tablee_server.games.rummy.rules.rounds import current, end_round, turn_after, with_cards


def spread_of(cards: Round, number: int) -> Spread:
    if number not in cards.melds:
        raise Refusal("no_such_meld", number=number)
    return cards.melds[number]


def _having_drawn(scene: Scene[Rummy]) -> Round:
    cards = with_cards(scene.state)
    asked_of(scene, e.MeldsAwaited)
    return cards


def _having_laid(scene: Scene[Rummy]) -> Round:
    cards = _having_drawn(scene)
    if scene.seat not in cards.laid:
        raise Refusal("step_comes_first", seat=scene.seat, step=scene.state.steps[scene.seat])
    return cards


def _require_may_hold(cards: Round, seat: int, *played: str) -> None:
    """Refuse only what no hand could do, given what everyone has seen."""
    held, known = cards.hands[seat], cards.known.get(seat, ())
    if len(played) > held:
        raise Refusal("more_than_held", seat=seat, held=held, count=len(played))
    unseen = without(played, known)
    if len(unseen) > held - len(known):
        raise Refusal("hand_is_known", seat=seat, held=held, cards=written(*known))
    require_copies(unseen, cards.seen, cards.decks, "copies_all_seen")


def _go_on(draft: Draft[Rummy]) -> None:
    """Ruling 10: whoever lays their last card is out, with nothing to discard."""
    if current(draft.state).hands[draft.seat]:
        draft.emit(e.MeldsAwaited(draft.seat))
    else:
        end_round(draft, draft.seat)


class TurnUp(Command[Rummy], frozen=True, tag="turn_up"):
    """Name the card that began the discard pile. A table that does not is only checked less."""

    right = Right.MEMBER

    card: Card

    def check(self, scene: Scene[Rummy]) -> None:
        cards = with_cards(scene.state)
        if not cards.discards or cards.top:
            raise Refusal("nothing_to_turn_up")
        require_copies([self.card], cards.seen, cards.decks, "copies_all_seen")

    def apply(self, draft: Draft[Rummy]) -> None:
        draft.emit(e.TurnedUp(self.card))


class Draw(Command[Rummy], frozen=True, tag="draw"):
    answers = True

    source: e.Source = field(default="stock", name="from")

    def check(self, scene: Scene[Rummy]) -> None:
        cards = with_cards(scene.state)
        asked_of(scene, e.PickupAwaited)
        if not (cards.stock if self.source == "stock" else cards.discards):
            raise Refusal(f"{self.source}_is_empty")

    def apply(self, draft: Draft[Rummy]) -> None:
        card = current(draft.state).top if self.source == "discard" else None
        draft.emit(e.Drew(draft.seat, self.source, card), e.MeldsAwaited(draft.seat))


class Lay(Command[Rummy], frozen=True, tag="lay"):
    """Lay the whole of one's step."""

    answers = True

    melds: Melds

    def _laid(self, scene: Scene[Rummy]) -> e.StepLaid:
        step = scene.state.edition.step(scene.state.steps[scene.seat])
        return e.StepLaid(scene.seat, step.number, read_step(step, self.melds))

    def check(self, scene: Scene[Rummy]) -> None:
        cards = _having_drawn(scene)
        if scene.seat in cards.laid:
            raise Refusal("one_step_a_round", seat=scene.seat)
        self._laid(scene)
        _require_may_hold(cards, scene.seat, *chain(*self.melds))

    def apply(self, draft: Draft[Rummy]) -> None:
        draft.emit(laid := self._laid(draft))
        state = draft.state
        wins_at_once = laid.step == len(state.board) and not state.options.go_out  # Ruling 7
        if wins_at_once and current(state).hands[draft.seat]:
            end_round(draft, None)
        else:
            _go_on(draft)


class LayMeld(Command[Rummy], frozen=True, tag="meld"):
    """Lay a further set or run."""

    answers = True

    cards: Cards

    def check(self, scene: Scene[Rummy]) -> None:
        cards = _having_laid(scene)
        read_meld(self.cards)
        _require_may_hold(cards, scene.seat, *self.cards)

    def apply(self, draft: Draft[Rummy]) -> None:
        draft.emit(e.Melded(draft.seat, read_meld(self.cards)))
        _go_on(draft)


class Add(Command[Rummy], frozen=True, tag="add"):
    """Lengthen anyone's meld. Cards for a run are given from low to high, at either end."""

    answers = True

    meld: Number
    cards: Cards
    end: End | None = None

    def _added(self, cards: Round, seat: int) -> e.Added:
        meld = spread_of(cards, self.meld).meld
        end = self.end if meld.kind == "run" else None
        return e.Added(seat, self.meld, self.cards, end, extended(meld, self.cards, end))

    def check(self, scene: Scene[Rummy]) -> None:
        cards = _having_laid(scene)
        self._added(cards, scene.seat)
        _require_may_hold(cards, scene.seat, *self.cards)

    def apply(self, draft: Draft[Rummy]) -> None:
        draft.emit(self._added(current(draft.state), draft.seat))
        _go_on(draft)


class Discard(Command[Rummy], frozen=True, tag="discard"):
    answers = True

    card: Card

    def check(self, scene: Scene[Rummy]) -> None:
        cards = _having_drawn(scene)
        _require_may_hold(cards, scene.seat, self.card)
        if cards.hands[scene.seat] == 1 and scene.seat not in cards.laid:
            raise Refusal("out_without_step", seat=scene.seat)

    def apply(self, draft: Draft[Rummy]) -> None:
        draft.emit(e.Discarded(draft.seat, self.card))
        if current(draft.state).hands[draft.seat]:
            turn_after(draft, draft.seat)
        else:
            end_round(draft, draft.seat)
