"""WAMA trees, and the ways that people lay them on a table. Lengths are millimetres."""

import cmath
from math import radians
from typing import NamedTuple

from tablee_events.wama.places import PLACES, ROOT, above, below, level_of
from tablee_printables.wama.layout import LAYOUT

WIDTH, HEIGHT = 63, 88
WAYS = ("snug", "spread", "pyramid", "overlapping", "fanned", "rows")


class Laid(NamedTuple):
    card: int
    #: Its middle. The imaginary axis points at the player.
    at: complex
    #: Clockwise, in degrees.
    turn: float = 0
    #: A thumb hides its code.
    hidden: bool = False


def opened(tree, place):
    card = LAYOUT.ours().ancestor.get(tree[place])
    return above(place, card.shape if card else "double")


def free_places(tree):
    return [n for place in tree for n in opened(tree, place) if n not in tree]


def random_tree(rng, size, without=()):
    """Grown as in a game, a card at a time, until it has `size` cards or no free place."""
    edition = LAYOUT.ours()
    deck = [card for card in edition.ancestors if card.number not in without]
    if size == len(PLACES):
        doubles = rng.sample([card.number for card in deck if card.shape == "double"], 6)
        cards = doubles + rng.sample([c.number for c in deck if c.number not in doubles], 8)
    else:
        cards = [card.number for card in rng.sample(deck, size - 1)]
    tree = {ROOT: rng.choice([n for n in edition.descendant if n not in without])}
    for card in cards:
        if free := free_places(tree):
            tree[min(free) if size == len(PLACES) else rng.choice(free)] = card
    return dict(sorted(tree.items()))


def family_ties(tree):
    """Who is whose parent, left before right. The side of a lone parent means nothing."""
    return {card: [tree[n] for n in tree if below(n) == place] for place, card in tree.items()}


def lay(tree, way="snug", rng=None):
    """With `rng`, by a hand that is not quite steady."""
    gap = rng.uniform(*((8, 22) if way == "spread" else (1, 5))) if rng else 1
    step = WIDTH + gap
    rise = HEIGHT + gap - (20 + gap if way == "overlapping" else 0)
    across = {"pyramid": _pyramid, "rows": _rows}.get(way, _tidy)(tree)
    laid = []
    for place, card in tree.items():
        at, turn = complex(across[place] * step, -(level_of(place) - 1) * rise), 0
        if way == "fanned":
            # Rows become arcs around a point below the descendant.
            radius = 330 - at.imag
            angle = at.real * 1.14 / radius
            at, turn = 330j - 1j * cmath.rect(radius * 1.03, angle), angle / radians(1)
        if rng:
            slack = 1 + gap / 3
            at += complex(rng.uniform(-slack, slack), rng.uniform(-slack, slack))
            turn += rng.uniform(-1, 1) * (2 + gap / 3)
        laid.append(Laid(card, at, turn))
    return laid


def _pyramid(tree):
    """Every place is where it would be in a tree of 15 cards."""
    across = {ROOT: 0}
    for place in list(tree)[1:]:
        side = (place % 2 - 0.5) * (len(opened(tree, below(place))) - 1)
        across[place] = across[below(place)] + side * 2 ** (4 - level_of(place))
    return across


def _rows(tree):
    """Each level is closed up and centred, wherever that leaves the branches."""
    rows = [[n for n in tree if level_of(n) == level] for level in (1, 2, 3, 4)]
    return {place: n - (len(row) - 1) / 2 for row in rows for n, place in enumerate(row)}


def _tidy(tree, place=ROOT):
    """Each fork is only as wide as what it carries, with room kept for its free places."""
    sides = [_tidy(tree, n) if n in tree else {n: 0} for n in opened(tree, place)]
    if len(sides) < 2:
        return {place: 0} | (sides[0] if sides else {})
    left, right = sides
    clashes = [left[a] - right[b] for a in left for b in right if level_of(a) == level_of(b)]
    half = (1 + max(clashes, default=0)) / 2
    moved = {n: x - half for n, x in left.items()} | {n: x + half for n, x in right.items()}
    return {place: 0} | moved


def shaped(**counts):
    """So many of our cards' numbers for each shape."""
    cards = LAYOUT.ours().ancestors
    return [[c.number for c in cards if c.shape == shape][::2][:n] for shape, n in counts.items()]
