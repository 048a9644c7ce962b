"""A simulated player: their real cards, and what they would do with them."""

from dataclasses import dataclass

from tablee_events.wama.edition import Ancestor, Descendant, Secret
from tablee_events.wama.places import LEVELS, ROOT, level_of
from tablee_projections.wama.objectives import judge
from tablee_projections.wama.score import Score, score_tree
from tablee_projections.wama.tree import Missing, Tree
from tablee_server.games.wama.rules.setup import FIGURES


@dataclass
class Player:
    descendant: Descendant
    secret: Secret
    hand: list[Ancestor]
    #: The points that they would give up to be one card nearer to finishing.
    haste: float

    def __post_init__(self) -> None:
        self.tree = Tree({ROOT: self.descendant})

    @property
    def missing(self) -> Missing:
        return self.tree.missing(FIGURES.smallest_tree)

    def score(self, *, first: bool = False, with_secret: bool = True) -> Score:
        secret = self.secret if with_secret else None
        return score_tree(self.tree, secret, FIGURES.bonus if first else 0)

    def best_move(self, to_beat: int) -> tuple[int, Ancestor] | None:
        """They only finish with a score that may win, if they have a choice."""

        def worth(move: tuple[int, Ancestor]) -> float:
            grown = self.tree.with_card(*move)
            if not grown.missing(FIGURES.smallest_tree).nothing:
                return self._worth(grown)
            total = score_tree(grown, self.secret, FIGURES.bonus).total
            return total + (100 if total >= to_beat else -100)

        moves = [(place, card) for place in self.tree.free for card in self.hand]
        return max(moves, key=worth, default=None)

    def liking(self, card: Ancestor) -> float:
        """What a card would add to their tree."""
        grown = (self.tree.with_card(place, card) for place in self.tree.free)
        return max(map(self._worth, grown), default=0)

    def give_worst(self) -> Ancestor:
        worst = min(self.hand, key=self.liking)
        self.hand.remove(worst)
        return worst

    def _worth(self, tree: Tree) -> float:
        """Its points, and part of each objective's: half as much for each card that it lacks."""
        objectives = (self.descendant.objective, self.secret.objective)
        hopes = sum(o.points * 0.5 ** judge(o, tree).shortfall for o in objectives)
        missing = tree.missing(FIGURES.smallest_tree)
        if missing.hopeless:
            return tree.points + hopes - 50
        climb = LEVELS - max(map(level_of, tree.free)) if missing.summit else 0
        return tree.points + hopes - self.haste * max(missing.places + climb, missing.cards)
