from tests.support.board import BoardBench
from tests.support.rules import HOST

INITIUM, FORTUNA, MARSUPIUM, INFERI, TEMPLUM, BIBLIOTHECA, IN_INFEROS = 0, 12, 7, 9, 18, 25, 27
ARCADIE, ETNA, DELOS, OLYMPE = 1, 6, 8, 35
TOWNS = (4, 13, 22, 32)


class Monovide(BoardBench):
    def __init__(self, players=3, **options):
        super().__init__("monovide", players, **options)
        self.do(HOST, "start", first=0)

    def idle(self, *seats):
        return [self.land(seat, TEMPLUM) for seat in seats][-1]

    def title(self, square):
        return self.state.edition.title_at[square]

    def draw(self, seat, effect):
        """Land on FORTUNA and draw its first card with this effect."""
        card = next(card for card in self.state.edition.fortuna if card.effect == effect)
        self.land(seat, FORTUNA)
        return card, self.do(seat, "draw", card=card.number)

    def answer_in_inferi(self, seat, correct):
        self.do(seat, "ask")
        self.do(HOST, "judge", correct=correct)
