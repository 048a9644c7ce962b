"""Ruling 13: the ways out of the Inferi. Ruling 14: selling the card that is one of them."""

from typing import Final

from tablee_events.board import RollAwaited
from tablee_events.money import BANK, account_of
from tablee_events.monovide import events as e
from tablee_events.monovide.sums import LOCI
from tablee_projections.monovide.state import Monovide
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.kit.money import pay, require_funds
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.errors import Refusal
from tablee_server.games.monovide.rules.asking import ask
from tablee_server.games.monovide.rules.debts import collect_if_owed
from tablee_server.games.monovide.rules.estate import require_no_debt

LONGEST_STAY: Final = 6


def climb(draft: Draft[Monovide], seat: int, *, correct: bool) -> None:
    stay = draft.state.inferi[seat]
    locus, turns = stay.locus + correct, stay.turns + 1
    if locus >= LOCI:
        draft.emit(e.Ascended(seat, "answers"))
    elif draft.state.options.mercy and turns >= LONGEST_STAY:
        draft.emit(e.Ascended(seat, "mercy"))
    else:
        draft.emit(e.Stayed(seat, locus, turns))


def _require_card(scene: Scene[Monovide]) -> None:
    if not scene.state.exit_cards[scene.seat]:
        raise Refusal("no_exit_card", seat=scene.seat)


class AskMe(Command[Monovide], frozen=True, tag="ask"):
    answers = True

    def check(self, scene: Scene[Monovide]) -> None:
        asked_of(scene, e.WayOutAwaited)

    def apply(self, draft: Draft[Monovide]) -> None:
        ask(draft, draft.seat, None)


class PayFine(Command[Monovide], frozen=True, tag="pay_fine"):
    answers = True

    def check(self, scene: Scene[Monovide]) -> None:
        asked_of(scene, e.WayOutAwaited)
        require_funds(scene.state.ledger, account_of(scene.seat), scene.state.sums.fine)

    def apply(self, draft: Draft[Monovide]) -> None:
        pay(draft, account_of(draft.seat), BANK, draft.state.sums.fine, "fine")
        draft.emit(e.Ascended(draft.seat, "fine"), RollAwaited(draft.seat))


class UseExitCard(Command[Monovide], frozen=True, tag="use_exit_card"):
    answers = True

    def check(self, scene: Scene[Monovide]) -> None:
        asked_of(scene, e.WayOutAwaited)
        _require_card(scene)

    def apply(self, draft: Draft[Monovide]) -> None:
        seat = draft.seat
        draft.emit(e.Ascended(seat, "card"), e.ExitCardPassed(seat, None), RollAwaited(seat))


class OfferExitCard(Command[Monovide], frozen=True, tag="offer_exit_card"):
    """At any time, and without holding play up."""

    to: Number

    def check(self, scene: Scene[Monovide]) -> None:
        _require_card(scene)
        scene.require_playing(self.to)
        if self.to in (scene.seat, scene.state.exit_offers.get(scene.seat)):
            raise Refusal("offer_to_another")

    def apply(self, draft: Draft[Monovide]) -> None:
        draft.emit(e.ExitCardOffered(draft.seat, self.to))


class BuyExitCard(Command[Monovide], frozen=True, tag="buy_exit_card"):
    seller: Number

    def check(self, scene: Scene[Monovide]) -> None:
        if scene.state.exit_offers.get(self.seller) != scene.seat:
            raise Refusal("no_offer")
        require_no_debt(scene)
        require_funds(scene.state.ledger, account_of(scene.seat), scene.state.sums.exit_card)

    def apply(self, draft: Draft[Monovide]) -> None:
        draft.emit(e.ExitCardPassed(self.seller, draft.seat))
        price = draft.state.sums.exit_card
        pay(draft, account_of(draft.seat), account_of(self.seller), price, "exit_card")
        collect_if_owed(draft)


class DropOffer(Command[Monovide], frozen=True, tag="drop_offer"):
    """The buyer says no, or the seller thinks better of it."""

    seller: Number

    def check(self, scene: Scene[Monovide]) -> None:
        buyer = scene.state.exit_offers.get(self.seller)
        if buyer is None or scene.seat not in (buyer, self.seller):
            raise Refusal("no_offer")

    def apply(self, draft: Draft[Monovide]) -> None:
        draft.emit(e.ExitCardOffered(self.seller, None))
