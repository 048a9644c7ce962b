"""A player's score, line by line."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from tablee_events.wama.edition import Descendant, Secret
from tablee_events.wama.events import PointsEntered
from tablee_projections.wama.objectives import Counted, judge
from tablee_projections.wama.tree import Tree


class Line(Struct, frozen=True):
    """One objective. With the published box, only `met` and `points` are known."""

    met: bool
    points: int
    card: Annotated[Any, Meta(description="A `Descendant`, a secret objective, or null.")] = None
    #: What the tree holds of each need, and the cards that this counts.
    found: tuple[int, ...] = ()
    counted: tuple[Counted, ...] = ()


class Score(Struct, frozen=True):
    cards: int
    #: Each is none while its card is unknown, or hidden from whoever this score is for.
    descendant: Line | None
    secret: Line | None
    bonus: int
    total: int


def score_tree(tree: Tree, secret: Secret | None, bonus: int) -> Score:
    return _summed(tree.points, _judged(tree.descendant, tree), _judged(secret, tree), bonus)


def score_box(entered: PointsEntered, bonus: int) -> Score:
    return _summed(entered.subtotal, _ticked(entered.descendant), _ticked(entered.secret), bonus)


def _judged(card: Descendant | Secret | None, tree: Tree) -> Line | None:
    if card is None:
        return None
    verdict = judge(card.objective, tree)
    points = card.objective.points if verdict.met else 0
    return Line(verdict.met, points, card, verdict.found, verdict.cards)


def _ticked(points: int | None) -> Line:
    return Line(points is not None, points or 0)


def _summed(cards: int, descendant: Line | None, secret: Line | None, bonus: int) -> Score:
    objectives = sum(line.points for line in (descendant, secret) if line)
    return Score(cards, descendant, secret, bonus, cards + objectives + bonus)
