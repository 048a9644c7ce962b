"""Honest players, who take their turns with the real cards and say what they do."""

from collections.abc import Callable
from random import Random
from typing import Final

from tablee_events.rummy.cards import WILDS, Card, rank_of
from tablee_events.rummy.edition import SMALLEST, Step
from tablee_server.games.rummy.simulator.cardboard import Cardboard
from tablee_server.games.rummy.simulator.planning import (
    Plan,
    addition,
    completed,
    distance,
    plan_for,
)

#: Now and then a player gives up a card of their plan, which others may be waiting for.
WHIM: Final = 0.02


class Player:
    """Each method moves the real cards first, then calls `say(command, **fields)`."""

    def __init__(
        self, seat: int, step: Step, cards: Cardboard, random: Random, say: Callable[..., None]
    ) -> None:
        self.seat, self._step, self._cards, self._random, self._say = seat, step, cards, random, say
        self.hand = cards.hands[seat]
        self._plan: Plan = plan_for(self.hand, step.melds)

    @property
    def has_laid(self) -> bool:
        return self.seat in self._cards.laid

    def draw(self) -> None:
        cards = self._cards
        source = "discard" if self._wants(cards.discards[-1]) else "stock"
        cards.draw(self.seat, cards.discards if source == "discard" else cards.stock)
        self._say("draw", **{"from": source})

    def lay_step(self) -> None:
        self._plan = plan_for(self.hand, self._step.melds)
        if melds := completed(self._plan, self.hand):
            self._cards.play(self.seat, *(card for meld in melds for card in meld.cards))
            self._cards.melds += melds
            self._cards.laid.append(self.seat)
            self._say("lay", melds=[list(meld.cards) for meld in melds])

    def shed(self) -> None:
        while self.hand and (self._meld() or self._add()):
            pass

    def discard(self) -> None:
        spare = [card for card in self.hand if card not in WILDS] or self.hand.copy()
        if not self.has_laid and self._random.random() > WHIM:
            for card in (card for meld in self._plan for card in meld.cards if card):
                if len(spare) > 1:
                    spare.remove(card)
        ranks = [rank_of(card) for card in self.hand]
        self._random.shuffle(spare)
        card = min(spare, key=lambda card: ranks.count(rank_of(card)))
        self._cards.discard(self.seat, card)
        self._say("discard", card=card)

    def throw_back(self) -> None:
        """Draw, like a player who is hoping for one card, and discard what came."""
        self._cards.draw(self.seat, self._cards.stock)
        self._say("draw")
        self._cards.discard(self.seat, card := self.hand[-1])
        self._say("discard", card=card)

    def _wants(self, card: Card) -> bool:
        if self.has_laid:
            return any(addition(meld, card) for meld in self._cards.melds)
        if card in WILDS:
            return True
        wilds = sum(held in WILDS for held in self.hand)
        hoped = plan_for([*self.hand, card], self._step.melds)
        return distance(hoped, wilds) < distance(self._plan, wilds)

    def _meld(self) -> bool:
        for kind, size in SMALLEST.items():
            if len(self.hand) >= size and (
                melds := completed(plan_for(self.hand, [(kind, size)]), self.hand)
            ):
                self._cards.play(self.seat, *melds[0].cards)
                self._cards.melds += melds
                self._say("meld", cards=list(melds[0].cards))
                return True
        return False

    def _add(self) -> bool:
        for card in sorted(self.hand, key=lambda card: card in WILDS):
            for index, meld in enumerate(self._cards.melds):
                if added := addition(meld, card):
                    end, self._cards.melds[index] = added
                    self._cards.play(self.seat, card)
                    self._say("add", meld=index + 1, cards=[card], end=end)
                    return True
        return False
