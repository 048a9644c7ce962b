"""Tells the tree that was photographed from what else is on the table: neighbours' trees, hands."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import sqrt
from statistics import fmean
from typing import Final

from tablee_events.wama.places import ROOT
from tablee_printables.press.parts import POKER
from tablee_server.games.wama.photo.growing import CLOSE, Growth, Spot, grow

#: A tree whose middle is so many millimetres from the picture's counts for half.
_OFF_CENTRE: Final = 170
#: A second tree that counts for this share of the first could as well be the one meant.
_RIVAL: Final = 0.6


def subject(roots: Sequence[Spot], spots: Sequence[Spot], aim: complex) -> Growth | None:
    """The tree that was aimed at, or None if two descendants have a like claim.

    Being central counts for more than being large: a small tree may lie beside a big one.
    """

    def weight(growth: Growth) -> float:
        cards = growth.tree.spots.values()
        middle = sum(spot.pose.middle for spot in cards) / len(cards)
        return sqrt(_read(growth)) / (1 + (abs(middle - aim) / _OFF_CENTRE) ** 2)

    growths = sorted(_shared_out(roots, spots), key=weight, reverse=True)
    taken = {spot for growth in growths for spot in growth.tree.spots.values()}
    rootless = _rootless([spot for spot in spots if spot not in taken], aim)
    if rootless and (not growths or _RIVAL * weight(rootless) > weight(growths[0])):
        return rootless
    if len(growths) > 1 and weight(growths[1]) > _RIVAL * weight(growths[0]):
        return None
    return growths[0]


def _shared_out(roots: Sequence[Spot], spots: Sequence[Spot]) -> list[Growth]:
    """A card that two trees reach stays in the one that would be the worse without it."""
    lost: dict[Spot, set[Spot]] = {root: set() for root in roots}
    growths = {root: grow(root, spots) for root in roots}
    narrowly_kept = set()
    while dispute := _dispute(growths.values()):
        spot, rivals = dispute
        without = {root: grow(root, spots, lost[root] | {spot}) for root in rivals}
        loss = {root: without[root].tree.cost - growths[root].tree.cost for root in rivals}
        loser, winner = sorted(rivals, key=loss.__getitem__)
        lost[loser].add(spot)
        growths[loser] = without[loser]
        if loss[winner] - loss[loser] < CLOSE:
            narrowly_kept.add(spot)
    return [
        Growth(tree, doubtful | {n for n, spot in tree.spots.items() if spot in narrowly_kept})
        for tree, doubtful in growths.values()
    ]


def _dispute(growths: Iterable[Growth]) -> tuple[Spot, list[Spot]] | None:
    """A card that is in two trees, and their roots."""
    for one, other in combinations((growth.tree.spots for growth in growths), 2):
        for spot in one.values():
            if spot in other.values():
                return spot, [one[ROOT], other[ROOT]]
    return None


def _rootless(spots: Sequence[Spot], aim: complex) -> Growth | None:
    """A tree whose descendant is unread, or out of the picture under the lowest row."""
    read = [spot.pose for spot in spots if spot.code]
    if not read:
        return None
    frame = min(read, key=lambda pose: abs(pose.middle - aim))
    offsets = [frame.offset_of(pose.middle) for pose in read]
    bottom = max(offset.imag for offset in offsets)
    across = fmean(offset.real for offset in offsets if offset.imag > bottom - POKER.height / 2)
    supposed = Spot(frame.at(complex(across, bottom + POKER.height)), shape="double", seen=False)
    roots = (*(spot for spot in spots if not spot.code), supposed)
    return max((grow(root, spots) for root in roots), key=_read)


def _read(growth: Growth) -> int:
    return sum(spot.code is not None for spot in growth.tree.spots.values())
