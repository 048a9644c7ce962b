"""FOI and DESTIN."""

from tablee_events.al_masjid.edition import Effect
from tablee_events.al_masjid.events import Judged, VerdictAwaited
from tablee_events.board import CardAwaited, CardDrawn
from tablee_events.money import BANK, POT, account_of
from tablee_projections.al_masjid.state import AlMasjid
from tablee_server.engine.command import Command, Draft, Right, Scene
from tablee_server.engine.fields import AmountOrZero, Number
from tablee_server.engine.kit import board
from tablee_server.engine.kit.money import pay
from tablee_server.engine.kit.prompts import asked_of, awaited
from tablee_server.errors import Forbidden
from tablee_server.games.al_masjid.rules import turn


def _obey(
    draft: Draft[AlMasjid], seat: int, effect: Effect, amount: int, square: int | None
) -> None:
    state, own = draft.state, account_of(seat)
    others = [other for other in state.playing if other != seat]
    match effect:
        case "advance" if square is not None:
            here, length = state.track.pawns[seat], len(state.edition.squares)
            return turn.move(draft, seat, board.steps_to(here, square, length))
        case "forward" | "back":
            return turn.move(draft, seat, amount if effect == "forward" else -amount)
        case "itikaf":
            return turn.retreat(draft, seat, "card")
        case "receive":
            pay(draft, BANK, own, amount, "card")
        case "pay" | "give":
            turn.owe(draft, seat, BANK if effect == "pay" else POT, amount, "card")
        case "give_each":
            for other in others:
                turn.owe(draft, seat, account_of(other), amount, "card")
        case "receive_each":
            for other in others:
                turn.owe(draft, other, own, amount, "card")
    return turn.finish_move(draft, seat)


class Draw(Command[AlMasjid], frozen=True, tag="draw"):
    answers = True

    #: The number on the real card. Without it, the server draws.
    card: Number | None = None

    def check(self, scene: Scene[AlMasjid]) -> None:
        deck = scene.state.edition.decks[asked_of(scene, CardAwaited).deck]
        board.require_our_card(scene.state.options.cards, self.card, deck)

    def apply(self, draft: Draft[AlMasjid]) -> None:
        name = asked_of(draft, CardAwaited).deck
        deck, pile = draft.state.edition.decks[name], draft.state.piles[name]
        card = deck[self.card or draft.chance.pick(pile.could_be_on_top(deck))]
        draft.emit(CardDrawn(draft.seat, name, card.number))
        if card.challenge:
            draft.emit(VerdictAwaited(draft.seat))
        else:
            _obey(draft, draft.seat, card.effect, card.amount, card.square)


class Follow(Command[AlMasjid], frozen=True, tag="follow"):
    """Enter what a card of the published box says to do."""

    answers = True

    effect: Effect
    amount: AmountOrZero = 0
    square: Number | None = None

    def check(self, scene: Scene[AlMasjid]) -> None:
        asked_of(scene, CardAwaited)
        board.require_box_card(
            scene.state.options.cards,
            self.effect,
            self.amount,
            self.square,
            len(scene.state.edition.squares),
        )

    def apply(self, draft: Draft[AlMasjid]) -> None:
        draft.emit(CardDrawn(draft.seat, asked_of(draft, CardAwaited).deck, None))
        _obey(draft, draft.seat, self.effect, self.amount, self.square)


class Judge(Command[AlMasjid], frozen=True, tag="judge"):
    """Ruling 16: the table judges, and anyone but the one asked enters the verdict."""

    right = Right.MEMBER
    answers = True

    correct: bool

    def check(self, scene: Scene[AlMasjid]) -> None:
        if scene.viewer.plays == (awaited(scene.state, VerdictAwaited).seat,):
            raise Forbidden("own_verdict")

    def apply(self, draft: Draft[AlMasjid]) -> None:
        seat, card = awaited(draft.state, VerdictAwaited).seat, draft.state.card
        draft.emit(Judged(seat, self.correct))
        if card and self.correct:
            _obey(draft, seat, card.effect, card.amount, card.square)
        else:
            turn.finish_move(draft, seat)


COMMANDS = (Draw, Follow, Judge)
