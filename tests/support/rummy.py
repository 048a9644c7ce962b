"""A table of Frustration Rummy. Cards are written `"5S JK 7S 8S"`, and melds parted by `/`."""

from tests.support.rules import HOST, Bench

STEP_1 = "7S 7H 7C / KS KH KC / 4S 4H 4C"
STEP_2 = "9S 9H 9C / JD QD KD AD"
STEP_14 = "QS QH QC / 3D 4D 5D 6D 7D 8D 9D 10D JD"


def melds(text):
    return [meld.split() for meld in text.split("/")]


class Rummy(Bench):
    """A game under way. The last seat deals, so seat 0 is first to play."""

    def __init__(self, players=3, at=(), **options):
        super().__init__("rummy", players, **options)
        self.do(HOST, "start")
        for seat, step in enumerate(at):
            self.do(HOST, "place", seat=seat, step=step)

    @property
    def shown(self):
        return self.view("screen").play

    @property
    def steps(self):
        return [step for _, step in sorted(self.state.steps.items())]

    @property
    def hands(self):
        return [player.cards for player in self.shown.players]

    @property
    def melds(self):
        return " / ".join(" ".join(meld.cards) for meld in self.shown.melds)

    def lay(self, step):
        """Whoever is to play draws, and lays this step."""
        self.do(seat := self.state.turn, "draw")
        return self.do(seat, "lay", melds=melds(step))

    def add(self, meld, cards, end=None):
        return self.do(self.state.turn, "add", meld=meld, cards=cards.split(), end=end)

    def discard(self, card):
        return self.do(self.state.turn, "discard", card=card)

    def pass_turns(self, discards):
        """Each in turn draws from the stock, and discards the next of these cards."""
        for card in discards.split():
            self.do(self.state.turn, "draw")
            self.discard(card)

    def go_out(self):
        """Whoever is playing, and has laid, turns out to hold one card and discards it."""
        self.correct("correct_hand", seat=self.state.turn, count=1)
        return self.discard("JK")

    def score(self, *rounds):
        """Each round is the seats that laid; the first of them went out."""
        for laid in rounds:
            self.do(HOST, "score", laid=laid, out=laid[0] if laid else None)

    def correct(self, command, **fields):
        return self.do(HOST, command, reason="Recompté", **fields)

    def arrives(self, name):
        seat = self.table.roster.next_seat
        self.do(HOST, "add_seat", name=name, device=f"phone-{seat}")
        return seat
