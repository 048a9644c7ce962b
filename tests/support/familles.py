"""Tables of 7 familles: one to set by hand, and simulated ones where some players lie."""

from tablee_projections.familles.contradictions import contradictions
from tablee_projections.moves import with_hindsight
from tablee_server.games.familles.simulator import Players
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.table import SimulatedTable
from tests.support.rules import HOST, Bench

LIES = ("denies a card", "asks with none of the family", "asks for its own card", "false luck")
LIES += ("hides its luck",)


def card(name):
    """`A1` to `A6` are the cards of the first family, `B1` to `B6` of the second, and so on."""
    return 6 * (family(name[0]) - 1) + int(name[1])


def family(letter):
    return ord(letter) - ord("A") + 1


class Table(Bench):
    """Seat 0 is to ask. Each step gives the version of its move."""

    def __init__(self, players=3, count=7, **options):
        super().__init__("familles", players, families=list(range(1, count + 1)), **options)
        self.do(HOST, "start")

    def _move(self, *arguments, **fields):
        self.do(*arguments, **fields)
        return self.table.moves[-1].version

    def ask(self, target, name):
        return self._move(self.state.turn, "ask", target=target, card=card(name))

    def answer(self, has):
        return self._move(self.state.prompt.seat, "answer", has=has)

    def gets(self, target, *names):
        for name in names:
            self.ask(target, name)
            version = self.answer(True)
        return version

    def misses(self, target, name, lucky=False):
        """Gives the version of the denial."""
        self.ask(target, name)
        denial = self.answer(False)
        if self.state.prompt.awaits == "luck":
            self.do(self.state.turn, "draw", lucky=lucky)
        return denial

    def lay(self, seat, letter):
        return self._move(seat, "lay", family=family(letter))

    def skip(self, times=1):
        for _ in range(times):
            self.do(HOST, "skip")

    def recount(self, *hands):
        return self.do(HOST, "correct_counts", hands=list(hands), reason="recount")

    @property
    def counts(self):
        view = self.view("tv").play
        return view.hands, view.pile

    @property
    def awaited(self):
        return self.state.prompt.awaits, self.state.prompt.seat


def findings_of(sim):
    return contradictions(with_hindsight(sim.entries))


class Liars(Players):
    """Now and then someone tells one of these kinds of lie, until `most` are told."""

    def __init__(self, sim, kinds, most):
        super().__init__(sim)
        self.kinds, self.most = kinds, most
        #: The teller and the kind of each lie, by the version of its move.
        self.lies = {}

    def _lies(self, seat, kind, chance):
        tempted = kind in self.kinds and len(self.lies) < self.most
        version = self.sim.table.version + 1
        if tempted and self.random.random() < chance:
            self.lies[version] = seat, kind
        return version in self.lies

    def choose(self, seat):
        target, honest = super().choose(seat)
        families = [set(self.state.cards_of(family)) for family in self.state.unlaid]
        foreign = [min(cards) for cards in families if not cards & self.hands[seat]]
        if foreign and self._lies(seat, "asks with none of the family", 0.03):
            return target, self.random.choice(foreign)
        if self._lies(seat, "asks for its own card", 0.03):
            return target, self.random.choice(sorted(self.hands[seat]))
        return target, honest

    def admits(self, seat, card):
        return super().admits(seat, card) and not self._lies(seat, "denies a card", 0.06)

    def announces(self, seat, card):
        if super().announces(seat, card):
            return not self._lies(seat, "hides its luck", 1)
        return self._lies(seat, "false luck", 0.1)


def with_lies(players, seed, kinds=LIES, most=3, moves=5000, leaver_after=None):
    """A simulated game, cut short after so many moves, and the lies told in it."""
    sim = SimulatedTable(RULEBOOKS["familles"], seed)
    sim.gather(players)
    sim.host("start")
    liars = Liars(sim, kinds, most)
    if leaver_after is not None:
        liars.play(leaver_after)
        if not sim.finished:
            sim.phone(sim.random.randrange(players), "retire")
    liars.play(moves)
    return sim, liars.lies
