"""WAMA's tables for tests, and what proves that a secret objective stays secret."""

import dataclasses
from random import Random

from msgspec.structs import replace

from tablee_events.chain import Actor
from tablee_events.wama.events import SecretTold
from tablee_printables.wama.layout import LAYOUT
from tablee_server.views.table import as_json, live_view
from tests.support.rules import HOST, Bench

EDITION = LAYOUT.ours()
SHAPES = {"D": "double", "S": "single", "C": "closing"}
#: The smallest finished tree, and the same with place 12 still free.
FINISHED, NEARLY = "SS S.S. C...C", "SS S.S. C"


def cards(traits):
    wanted = set(traits.split())
    return [c.number for c in EDITION.ancestors if wanted <= {c.colour, c.gender, c.shape}]


def card(traits):
    """The number of a card of our edition, such as `card("red woman double")`."""
    return cards(traits)[0]


def small_edition(branch_cards):
    return replace(EDITION, ancestors=EDITION.ancestors[:branch_cards])


class Table(Bench):
    """A started game in which seat N has descendant 91 + N, if the table follows each turn."""

    def __init__(self, players=3, edition=EDITION, **options):
        super().__init__("wama", players, **options)
        self.rulebook = dataclasses.replace(self.rulebook, edition=lambda: edition)
        self.do(HOST, "start", deal="real")
        for seat in range(players) if self.state.options.follows else ():
            self.do(seat, "lay_descendant", card=91 + seat)

    @property
    def awaited(self):
        return self.state.prompt.awaits, self.state.prompt.seat

    @property
    def counts(self):
        return list(self.state.hands.values()), self.state.pile

    def unseen(self, traits, but=()):
        taken = {*self.state.owners, *self.state.face_up.values(), *self.state.holders, *but}
        return next(n for n in cards(traits) if n in self.state.edition.ancestor.keys() - taken)

    def layout(self, seat, shapes):
        """`shapes` gives places from 2 on: Double, Single, Closing, or a dot for none."""
        numbers = [91 + seat]
        for letter in shapes.replace(" ", ""):
            numbers.append(None if letter == "." else self.unseen(SHAPES[letter], but=numbers))
        return numbers

    def correct(self, what, **fields):
        return self.do(HOST, f"correct_{what}", reason="-", **fields)

    def plant(self, seat, shapes):
        return self.correct("tree", seat=seat, cards=self.layout(seat, shapes))

    def place(self, place, traits="double", **fields):
        return self.do(self.state.turn, "place", place=place, card=self.unseen(traits), **fields)

    def draw(self, **fields):
        return self.do(self.state.turn, "draw", **fields)

    def finish(self):
        """Whoever's turn it is finishes their tree."""
        self.plant(self.state.turn, NEARLY)
        return self.place(12, "closing")

    def tell(self):
        """Seat N has secret objective 97 + N."""
        for seat in self.state.playing:
            self.do(seat, "tell_secret", card=97 + seat)
        return self


def assert_secrets_kept(table):
    """Give one seat another secret objective, wherever it is kept: nobody else's view changes.

    This follows every simulated command, so each time it draws the seat and two other viewers.
    """
    told = sorted(seat for seat, card in table.state.secrets.items() if card is not None)
    if not told:
        return
    random = Random(table.hash)
    seat = random.choice(told)
    other = with_another_secret(table, seat)
    devices = ["host", *(s.device for s in table.roster.seats if s.number != seat)]
    actors = [Actor("visitor"), Actor("shared", "tablet"), *map(table.roster.actor, devices)]
    for actor in random.sample(actors, 2):
        assert as_json(live_view(table, actor)) == as_json(live_view(other, actor))
    owner = table.viewer(table.roster.actor(table.roster.seat(seat).device))
    assert table.state.view(owner) != other.state.view(owner)


def with_another_secret(table, seat):
    game = table.state
    others = sorted(game.edition.secret.keys() - {game.secrets[seat]})
    card = others[table.version % len(others)]

    def retold(move):
        if move.events[0] != SecretTold(seat, game.secrets[seat]):
            return move
        cause = replace(move.cause, command=move.cause.command | {"card": card})
        return replace(move, cause=cause, events=(SecretTold(seat, card), *move.events[1:]))

    play = replace(table.play, state=replace(game, secrets=game.secrets | {seat: card}))
    return replace(table, play=play, moves=tuple(map(retold, table.moves)), hash="another")
