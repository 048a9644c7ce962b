"""Buying a property from the bank, or declining to. Each game says how play goes on."""

from tablee_events.board import PurchaseDeclined, PurchaseOffered
from tablee_events.money import account_of
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.kit.board import T, sell_from_bank
from tablee_server.engine.kit.money import require_funds
from tablee_server.engine.kit.prompts import asked_of


class _Choice(Command[T], frozen=True):
    answers = True

    def go_on(self, draft: Draft[T], offer: PurchaseOffered) -> None:
        raise NotImplementedError


class Buy(_Choice[T], frozen=True):
    def check(self, scene: Scene[T]) -> None:
        price = asked_of(scene, PurchaseOffered).price
        require_funds(scene.state.ledger, account_of(scene.seat), price)

    def apply(self, draft: Draft[T]) -> None:
        offer = asked_of(draft, PurchaseOffered)
        sell_from_bank(draft, offer.seat, offer.square, offer.price, "purchase")
        self.go_on(draft, offer)


class Decline(_Choice[T], frozen=True):
    def check(self, scene: Scene[T]) -> None:
        asked_of(scene, PurchaseOffered)

    def apply(self, draft: Draft[T]) -> None:
        offer = asked_of(draft, PurchaseOffered)
        draft.emit(PurchaseDeclined(offer.seat, offer.square))
        self.go_on(draft, offer)
