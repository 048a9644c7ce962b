"""The tree above a descendant that best explains where the cards lie.

People spread, squeeze, fan out and overlap their trees, so no grid is assumed. Each card taken in
earns a reward, each link costs by how oddly it is laid, and a beam search fills the places.
"""

import cmath
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby, islice
from math import degrees, log1p
from typing import Final, NamedTuple

from tablee_events.wama.places import PLACES, ROOT, Shape, above, below, level_of
from tablee_printables.press.parts import POKER
from tablee_printables.wama.codes import Code
from tablee_server.games.wama.photo.tabletop import Pose

#: What a card is worth to the tree: read, only seen, or only supposed.
_READ, _SEEN, _SUPPOSED = 7.0, 5.0, -5.0
#: More for one that touches another: closed-up rows push a card far from its own branch.
_MASSED: Final = 3.0
#: Unless cards touch all the way, a link that is further off would reach into a neighbour's tree.
_STRAY: Final = 55
#: By level, how far to its side a parent on a fork commonly lies, at most; then at least.
_WIDEST: Final = {2: 135, 3: 72, 4: 40}
_NARROWEST: Final = 26
#: Trees that cost no more than this above the best are as good an explanation.
CLOSE: Final = 1.2
#: A link that costs more is worth a look, even with no better one to be had.
_ODD: Final = 3.5
_BEAM: Final = 40


@dataclass(frozen=True, eq=False)
class Spot:
    """A card on the table."""

    pose: Pose
    code: Code | None = None
    #: Known only for a card of this edition.
    shape: Shape | None = None
    #: False for one that is only supposed, because others lie above it.
    seen: bool = True


class GuessedTree(NamedTuple):
    spots: dict[int, Spot]
    cost: float = 0

    @property
    def links(self) -> dict[Spot, Spot]:
        """The child of each card."""
        return {spot: self.spots[below(n)] for n, spot in self.spots.items() if n != ROOT}

    def strain(self, place: int) -> float:
        return _strain(self.spots[below(place)], self.spots[place], place)


class Growth(NamedTuple):
    tree: GuessedTree
    doubtful: set[int]


def grow(root: Spot, spots: Sequence[Spot], lost: Container[Spot] = ()) -> Growth:
    """Cards `lost` to another tree still lie there, so no unseen one is supposed in their stead."""
    masses = _masses([root, *spots])

    @cache
    def choices(child: Spot, place: int) -> list[tuple[Spot, float]]:
        return [one for one in _choices(child, place, spots, masses) if one[0] not in lost]

    trees = [GuessedTree({ROOT: root})]
    for place in PLACES[1:]:
        trees += [
            GuessedTree(tree.spots | {place: spot}, tree.cost + cost)
            for tree in trees
            if (child := tree.spots.get(below(place)))
            for spot, cost in choices(child, place)
            if _fits(tree, place, spot)
        ]
        # Trees compete with those of their own size, whose rewards are also still to come.
        trees.sort(key=lambda tree: (len(tree.spots), tree.cost))
        alike = groupby(trees, key=lambda tree: len(tree.spots))
        trees = [tree for _, rivals in alike for tree in islice(rivals, _BEAM)]
    trees.sort(key=lambda tree: tree.cost)
    return Growth(trees[0], _doubts(trees))


def _masses(spots: Sequence[Spot]) -> dict[Spot, set[Spot]]:
    """For each card, those that it touches, directly or through others."""
    masses = {spot: {spot} for spot in spots}
    for one, other in combinations(spots, 2):
        if one.pose.touches(other.pose):
            joined = masses[one] | masses[other]
            masses |= dict.fromkeys(joined, joined)
    return masses


def _choices(
    child: Spot, place: int, spots: Sequence[Spot], masses: Mapping[Spot, set[Spot]]
) -> Iterator[tuple[Spot, float]]:
    if place not in above(below(place), child.shape or "double"):
        return
    for spot in spots:
        if not child.seen and any(_carries(other, spot, place) for other in spots):
            continue
        strain = _strain(child, spot, place)
        if strain < _READ and (child in masses[spot] or _astray(child, spot, place) < _STRAY):
            yield spot, strain - (_READ if spot.code else _SEEN) - _MASSED * (len(masses[spot]) > 1)
    aside = 0 if child.shape == "single" else _side(place) * _WIDEST[level_of(place)] * 0.6
    hidden = child.pose.at(complex(aside, -POKER.height))
    if child.seen and not any(hidden.overlaps(spot.pose) for spot in spots):
        yield Spot(hidden, seen=False), -_SUPPOSED


def _fits(tree: GuessedTree, place: int, spot: Spot) -> bool:
    """A card lies in one place, and branches do not cross."""
    if place % 2 and place - 1 not in tree.spots and not tree.spots[below(place)].shape:
        return False  # An unread card may prove to be single, and have only its first place.
    last = max(tree.spots)
    return spot not in tree.spots.values() and (
        level_of(last) < level_of(place) or _step(tree.spots[last].pose, spot.pose).real > 0
    )


def _carries(child: Spot, parent: Spot, place: int) -> bool:
    """Whether the parent stands squarely on it, and so needs no unseen child."""
    gap = _gap(child, parent)
    reach = max(_NARROWEST * 2, _WIDEST[level_of(place)] if child.shape == "double" else 0)
    return child.shape != "closing" and abs(gap.real) < reach and abs(gap.imag) < _NARROWEST


def _strain(child: Spot, parent: Spot, place: int) -> float:
    """Near 0 for a parent that stands on its child's branch, and about 7 for a stranger."""
    gap, off = _gap(child, parent), _astray(child, parent, place)
    turn = degrees(cmath.phase(parent.pose.across / child.pose.across))
    sideways = log1p((off / 18) ** 2) + (off / 130) ** 2 + abs(gap.real) / 150
    return sideways + (gap.imag / 30) ** 2 + (turn / 32) ** 2


def _astray(child: Spot, parent: Spot, place: int) -> float:
    """How many millimetres to the side of where such a parent commonly lies."""
    outwards = _side(place) * _gap(child, parent).real
    widest = _WIDEST[level_of(place)]
    match child.shape:
        case "double":
            return max(_NARROWEST - outwards, outwards - widest, 0)
        case "single":
            return abs(outwards)
        case _:
            return max(abs(outwards) - widest, 0)


def _gap(child: Spot, parent: Spot) -> complex:
    """From the middle of the child's top edge to that of the parent's bottom edge."""
    half = POKER.height / 2 * 1j
    return _step(child.pose.at(-half), parent.pose.at(half))


def _step(start: Pose, end: Pose) -> complex:
    """To the right and down, as two cards that lean differently would agree to measure it."""
    return (end.middle - start.middle) / cmath.rect(1, cmath.phase(start.across + end.across))


def _side(place: int) -> int:
    return 1 if place % 2 else -1


def _doubts(trees: Sequence[GuessedTree]) -> set[int]:
    best = trees[0]
    rivals = [tree.links for tree in trees if tree.cost < best.cost + CLOSE]
    return {
        place
        for place, spot in best.spots.items()
        if place != ROOT
        and (
            not (child := best.spots[below(place)]).seen
            or best.strain(place) > _ODD
            or any(links.get(spot) is not child for links in rivals)
        )
    }
