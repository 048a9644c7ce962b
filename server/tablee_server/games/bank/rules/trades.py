"""Deeds and cash both ways, whole or not at all."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, field

from tablee_events.bank import MOST_DEEDS, DeedsHanded, Lot, TradeOffered
from tablee_events.money import account_of, seat_of
from tablee_projections.bank.state import Bank
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import AmountOrZero, Names, Number, ReadBy, decode
from tablee_server.engine.kit.money import pay
from tablee_server.errors import Refusal
from tablee_server.games.bank.rules.deeds import (
    Seen,
    drop_lapsed_requests,
    own_deed,
    require_as_seen,
)
from tablee_server.games.bank.rules.funds import require_cash
from tablee_server.games.bank.rules.requests import require_room_to_ask


class Side(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    deeds: Names = ()
    cash: AmountOrZero = 0

    def lot(self, bank: Bank, seat: int) -> Lot:
        deeds = (own_deed(bank, name, seat) for name in self.deeds)
        return Lot(tuple({deed.name: deed for deed in deeds}.values()), self.cash)


_TypedSide = Annotated[Side, ReadBy(partial(decode, Side), money=True)]


class Trade(Command[Bank], frozen=True, tag="trade"):
    partner: Number = field(name="with")
    give: _TypedSide = Side()
    take: _TypedSide = Side()
    #: By the deed's name.
    seen: Annotated[dict[str, Seen], Meta(max_length=MOST_DEEDS)] = {}

    def _offer(self, scene: Scene[Bank]) -> TradeOffered:
        give, take = (
            self.give.lot(scene.state, scene.seat),
            self.take.lot(scene.state, self.partner),
        )
        ends = account_of(self.partner), account_of(scene.seat)
        return TradeOffered(
            scene.table.version + 1, *ends, take.cash, "trade", give=give, take=take
        )

    def check(self, scene: Scene[Bank]) -> None:
        scene.require_playing(scene.seat)
        scene.require_playing(self.partner)
        if self.partner == scene.seat:
            raise Refusal("trade_with_oneself")
        if self.give == self.take == Side():
            raise Refusal("trade_empty")
        for name in (*self.give.deeds, *self.take.deeds):
            require_as_seen(scene.state, name, self.seen.get(name))
        offer = self._offer(scene)
        require_cash(scene.state, offer.target, offer.give.cash)
        require_room_to_ask(scene.state)

    def apply(self, draft: Draft[Bank]) -> None:
        draft.emit(self._offer(draft))


def require_possible(bank: Bank, offer: TradeOffered) -> None:
    for deed in (*offer.give.deeds, *offer.take.deeds):
        require_as_seen(bank, deed.name, deed)
    require_cash(bank, offer.target, offer.give.cash)
    require_cash(bank, offer.source, offer.take.cash)


def exchange(draft: Draft[Bank], offer: TradeOffered) -> None:
    sides = (offer.give, offer.target, offer.source), (offer.take, offer.source, offer.target)
    for lot, giver, taker in sides:
        pay(draft, giver, taker, lot.cash, "trade")
        if lot.deeds:
            draft.emit(DeedsHanded(tuple(deed.name for deed in lot.deeds), seat_of(taker)))
    drop_lapsed_requests(draft)
