"""Seeded scenes for the photo reader: a tree, a way to lay it, what lies around, and a shot."""

import cmath
from math import radians
from random import Random
from typing import NamedTuple

from tablee_printables.wama.layout import LAYOUT
from tests.support.camera import Shot, photograph, saved
from tests.support.tabletop import WAYS, Laid, family_ties, free_places, lay, random_tree

CLOTHS = ((150, 110, 70), (235, 232, 225), (40, 90, 60), (60, 45, 35), (190, 70, 65))


class Scene(NamedTuple):
    tree: dict[int, int]
    secret: int | None
    way: str
    laid: list[Laid]
    around: list[Laid]
    shot: Shot
    quality: int

    def jpeg(self, cards):
        return saved(photograph(cards, self.laid, self.shot, self.around), quality=self.quality)

    def is_read_in(self, reading):
        """Every card on its own child, the secret objective, and no card that is not there."""
        return (family_ties(reading.cards), reading.secret) == (family_ties(self.tree), self.secret)


def scene(seed):
    rng = Random(seed)
    way = WAYS[seed % len(WAYS)]
    tree = _tree(rng, way)
    laid = lay(tree, way, rng)
    secret = rng.choice(list(LAYOUT.ours().secret)) if rng.random() < 0.4 else None
    if secret:
        beside = complex(rng.choice((-1, 1)) * rng.uniform(85, 130), rng.uniform(15, 35))
        laid.append(Laid(secret, laid[0].at + beside, rng.uniform(-20, 20)))
    around = _neighbour(rng, tree, laid) if rng.random() < 0.4 else []
    shot = Shot(
        size=rng.choice(((3000, 2250), (3264, 2448), (4032, 3024))),
        tilt=rng.uniform(5, 35),
        towards=rng.uniform(0, 360),
        roll=rng.choice((0, 90, 180, 270)) + rng.uniform(-25, 25),
        fill=rng.uniform(0.75, 0.97),
        blur=rng.uniform(0.6, 1.8),
        noise=rng.uniform(2, 7),
        gloom=rng.uniform(0.2, 0.6),
        shadow=rng.uniform(0, 0.4),
        cloth=rng.choice(CLOTHS),
        checked=rng.random() < 0.25,
    )
    return Scene(tree, secret, way, laid, around, shot, rng.randint(60, 92))


def _tree(rng, way):
    """Closed-up rows keep no trace of where a free place was, so only closed trees lie that way."""
    size = rng.choice((4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 15))
    trees = (random_tree(rng, size) for _ in range(10_000))
    return next(
        tree
        for tree in trees
        if len(tree) >= min(size, 10) and (way != "rows" or not free_places(tree))
    )


def _neighbour(rng, tree, laid):
    """Another player's tree, beside, at a corner or opposite, a few centimetres away."""
    theirs = lay(random_tree(rng, 9, without=tree.values()), "snug", rng)
    side = rng.choice((-1, 1))
    turn, way = rng.choice(((0, side), (-90 * side, side), (180, -1j)))
    facing, gap = cmath.rect(1, radians(turn)), rng.uniform(130, 170)
    start = -130j if abs(turn) == 90 else 0
    for distance in range(100, 2000, 10):
        origin = start + way * distance
        moved = [Laid(one.card, origin + one.at * facing, one.turn + turn) for one in theirs]
        beyond = min(((a.at - b.at) / way).real for a in moved for b in laid) > 0
        if beyond and min(abs(a.at - b.at) for a in moved for b in laid) > gap:
            return moved
    raise ValueError("no room for a neighbour")
