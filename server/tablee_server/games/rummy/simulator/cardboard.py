"""One round's real cards."""

from random import Random

from tablee_events.rummy.cards import DECK, Card, Meld
from tablee_events.rummy.edition import HAND


class Cardboard:
    def __init__(self, random: Random, seats: tuple[int, ...], decks: int) -> None:
        self._random = random
        self.stock = list(DECK.elements()) * decks
        random.shuffle(self.stock)
        self.hands = {seat: [self.stock.pop() for _ in range(HAND)] for seat in seats}
        self.discards = [self.stock.pop()]
        self.melds: list[Meld] = []
        self.laid: list[int] = []
        self.restocked = False

    def draw(self, seat: int, pile: list[Card]) -> None:
        self.hands[seat].append(pile.pop())

    def play(self, seat: int, *cards: Card) -> None:
        for card in cards:
            self.hands[seat].remove(card)

    def discard(self, seat: int, card: Card) -> None:
        self.play(seat, card)
        self.discards.append(card)
        if not self.stock:
            self.stock, self.discards = self.discards[:-1], self.discards[-1:]
            self._random.shuffle(self.stock)
            self.restocked = True
