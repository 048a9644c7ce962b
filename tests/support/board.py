"""A board game set up by corrections, so that a test can begin anywhere."""

from dataclasses import replace

from tests.support.rules import HOST, Bench


class BoardBench(Bench):
    def __init__(self, game, players, edition=None, **options):
        super().__init__(game, players, **options)
        if edition:
            self.rulebook = replace(self.rulebook, edition=lambda: edition)

    def square(self, name):
        return self.state.edition.places.index(name)

    def mend(self, command, **fields):
        return self.do(HOST, command, reason="test", **fields)

    def put(self, seat, square):
        self.mend("correct_pawn", seat=seat, square=square % len(self.state.edition.squares))

    def own(self, seat, *squares):
        for square in squares:
            self.mend("correct_owner", square=square, owner=seat)

    def land(self, seat, square, dice=(1, 2)):
        self.put(seat, square - sum(dice))
        return self.do(seat, "roll", dice=list(dice))

    def pawn(self, seat):
        return self.state.track.pawns[seat]

    def owner(self, square):
        return self.state.track.owners.get(square)

    @property
    def awaiting(self):
        return self.state.prompt.awaits, self.state.prompt.seat
