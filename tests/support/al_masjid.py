from tests.support.board import BoardBench
from tests.support.rules import HOST

START, FOI, CAVE, DESTIN, ITIKAF, REWARD, GO_TO_ITIKAF = 0, 3, 5, 7, 10, 20, 30
BROWN, SKY, PINK, BLUE = (1, 2, 4), (6, 8, 9), (11, 12, 14), (36, 38, 39)


class Masjid(BoardBench):
    """A game under way in which nobody owns anything."""

    def __init__(self, players=3, **options):
        super().__init__("al-masjid", players, **options)
        self.do(HOST, "start")
        self.own(None, *self.state.track.owners)

    def idle(self, *seats):
        """Each takes a turn in which nothing happens; gives the events of the last."""
        return [self.land(seat, ITIKAF) for seat in seats][-1]

    def share_out_the_rest(self):
        """Every free place gets an owner, with no group completed by it."""
        seats = self.state.playing
        for squares in self.state.edition.groups.values():
            for index, square in enumerate(squares):
                if self.owner(square) is None:
                    self.own(seats[index % len(seats)], square)

    def begin_mosque(self, seat, group=BROWN, bricks=0):
        self.own(seat, *group)
        self.mend("correct_mosque", seat=seat, support=True, site=group[0], bricks=bricks)

    def mosque(self, seat):
        return self.state.builders[seat]

    def draw(self, seat, effect, deck="destin", challenge=False):
        """Land on the deck and draw its first card with this effect."""
        cards = self.state.edition.decks[deck].values()
        card = next(c for c in cards if (c.effect, c.challenge) == (effect, challenge))
        self.land(seat, DESTIN if deck == "destin" else FOI)
        return card, self.do(seat, "draw", card=card.number)
