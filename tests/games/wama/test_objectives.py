"""Objectives, and the score against a brute force that shares no code with it."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from tablee_events.wama.edition import Need, Objective
from tablee_printables.editions.cells import Fault
from tablee_printables.wama.goals import read_goal, write_goal
from tablee_projections.wama.objectives import judge
from tablee_projections.wama.score import score_tree
from tablee_projections.wama.tree import Tree
from tests.support.tabletop import random_tree
from tests.support.wama import EDITION, cards

COLOURS = list(EDITION.family)


def tree_of(text, descendant=91):
    """The traits of places 2, 3, 4 and so on, between commas."""
    numbers = {1: descendant}
    for place, traits in enumerate(text.split(","), 2):
        if traits.strip():
            numbers[place] = next(n for n in cards(traits) if n not in numbers.values())
    return Tree.of(numbers, EDITION)


def verdict(goal, text, within="tree"):
    return judge(Objective("", 1, read_goal(goal), within), tree_of(text))


@pytest.mark.parametrize(
    ("number", "meets", "misses"),
    [
        (91, "woman double, mixed double, woman double", "woman double, woman double, single"),
        (92, "man double, man double, man double", "man double, man double, woman double"),
        (93, "red double, blue double, green double, black double",
             "red double, blue double, green double, black single"),
        (94, "red double, red double, red", "red double, red double, blue"),
        (95, "double, double, red, blue, green", "green double, double, red, blue, red"),
        (96, "double, double, double, double, double", "double, double, double, double, single"),
        (97, "red double, yellow double, red", "red double, yellow double, yellow"),
        (98, "yellow double, red double, yellow", "yellow double, red double, , , yellow"),
        (99, "green mixed, green mixed", "green mixed, blue man"),
        (100, "red double, red double, blue, , , blue", "blue double, red double, blue"),
        (101, "purple double, red double, , , purple", "purple double, purple double, red"),
        (102, "black double, black single", "black double, black single, closing"),
    ],
)  # fmt: skip
def test_each_of_our_objectives_asks_what_its_card_says(number, meets, misses):
    objective = (EDITION.descendant | EDITION.secret)[number].objective
    assert [judge(objective, tree_of(text)).met for text in (meets, misses)] == [True, False]


def test_a_mixed_card_takes_the_gender_that_suits_but_only_one_within_an_objective():
    assert verdict("1 woman", "mixed").met
    assert verdict("1 man", "mixed").met
    assert verdict("1 woman + 1 man", "mixed").shortfall == 1
    counted = verdict("1 woman + 1 man", "mixed, woman").cards
    assert [(one.place, one.counted_as) for one in counted] == [(2, "man"), (3, None)]
    assert [one.counted_as for one in verdict("0 women", "mixed").cards] == ["man"]


def test_a_mixed_card_may_be_a_woman_for_one_objective_and_a_man_for_the_other():
    tree = tree_of("green mixed double, green woman double, red woman double")
    score = score_tree(tree, EDITION.secret[99], bonus=5)
    assert [line.counted[0].counted_as for line in (score.descendant, score.secret)] == [
        "woman", "man",
    ]  # fmt: skip
    assert (score.cards, score.descendant.points, score.secret.points) == (4 + 7 + 5, 10, 13)
    assert score.total == 16 + 10 + 13 + 5


def test_a_descendant_is_a_card_with_no_traits_unless_the_edition_gives_it_some():
    assert [verdict(goal, "").met for goal in ("1 card", "1 colour", "1 woman", "1 double")] == [
        True, False, False, False,
    ]  # fmt: skip
    child = replace(EDITION.descendant[91], colour="red", gender="mixed", points=2)
    assert judge(Objective("", 1, read_goal("1 red man")), Tree({1: child})).met
    assert score_tree(Tree({1: child}), None, 0).total == 2


def holds(need, sample):
    """`sample` has a level, a colour, a gender and a shape for each card."""
    wanted = (need.level, need.colour, need.gender, need.shape)
    fitting = [
        one for one in sample if all(w in (None, x) for w, x in zip(wanted, one, strict=True))
    ]
    by_colour = [sum(one[1] == colour for one in fitting) for colour in COLOURS]
    found = {
        "cards": len(fitting),
        "colours": sum(map(bool, by_colour)),
        "same_colour": max(by_colour),
    }[need.counting]
    return {
        "at_least": found >= need.count,
        "at_most": found <= need.count,
        "exactly": found == need.count,
    }[need.bound]


def met_with(objective, cards, genders):
    """A place in binary is its path from the descendant, so a branch is a path's beginnings."""
    traits = {
        f"{p:b}": (len(f"{p:b}"), c.colour, genders.get(p, c.gender), getattr(c, "shape", None))
        for p, c in cards.items()
    }
    tips = [path for path in traits if not {path + "0", path + "1"} & traits.keys()]
    rows = [[path for path in traits if len(path) == level] for level in (2, 3, 4)]
    parts = {
        "tree": [list(traits)],
        "branch": [[path for path in traits if tip.startswith(path)] for tip in tips],
        "level": [row for row in rows if row] or [[]],
    }[objective.within]
    return any(
        all(holds(n, [traits[path] for path in part]) for n in objective.needs) for part in parts
    )


def brute_force(objective, cards):
    mixed = [place for place, card in cards.items() if card.gender == "mixed"]
    choices = product(("woman", "man"), repeat=len(mixed))
    return any(met_with(objective, cards, dict(zip(mixed, one, strict=True))) for one in choices)


def any_tree(random):
    """With twice our edition's share of mixed cards."""
    cards = Tree.of(random_tree(random, random.randint(1, 15)), EDITION).cards
    return {p: replace(c, gender="mixed") if random.random() < 0.2 else c for p, c in cards.items()}


def any_objective(random):
    def sometimes(share, values):
        return random.choice(values) if random.random() < share else None

    needs = tuple(
        Need(
            count=random.randint(1, 3),
            bound=random.choice(["at_least", "at_least", "at_most", "exactly"]),
            counting=random.choice(["cards", "cards", "colours", "same_colour"]),
            colour=sometimes(0.2, COLOURS),
            gender=sometimes(0.8, ["woman", "man"]),
            shape=sometimes(0.2, ["double", "single", "closing"]),
            level=sometimes(0.2, [1, 2, 3, 4]),
        )
        for _ in range(random.randint(1, 3))
    )
    return Objective("", 1, needs, random.choice(["tree", "tree", "branch", "level"]))


def test_the_score_is_that_of_a_brute_force_over_the_mixed_cards_genders():
    random, outcomes = Random(1), set()
    for _ in range(400):
        cards, secret = any_tree(random), random.choice(EDITION.secrets)
        expected = sum(card.points for card in cards.values())
        for holder in (cards[1], secret):
            met = brute_force(holder.objective, cards)
            expected += met * holder.objective.points
            outcomes.add((holder.number, met))
        assert score_tree(Tree(cards), secret, bonus=0).total == expected
    assert len(outcomes) == 2 * 12


def test_any_objective_is_judged_as_by_brute_force_and_the_genders_shown_do_meet_it():
    random, met = Random(2), 0
    for _ in range(1000):
        cards, objective = any_tree(random), any_objective(random)
        found = judge(objective, Tree(cards))
        assert found.met == brute_force(objective, cards), (objective, cards)
        if found.met:
            met += 1
            shown = {one.place: one.counted_as for one in found.cards if one.counted_as}
            assert met_with(objective, cards, shown), (objective, cards)
    assert 200 < met < 800


@pytest.mark.parametrize("language", ["en", "fr"])
def test_any_goal_reads_back_as_it_was_written(language):
    random = Random(3)
    for needs in (any_objective(random).needs for _ in range(300)):
        assert read_goal(write_goal(needs, language)) == needs


def test_a_goal_may_be_written_as_people_say_it():
    assert read_goal("Au moins 2 femmes à branche double, 1 ROUGE et aucune carte noire") == (
        Need(2, gender="woman", shape="double"),
        Need(1, colour="red"),
        Need(0, "at_most", colour="black"),
    )


@pytest.mark.parametrize(
    ("goal", "problem"),
    [("2 pink", "word"), ("red", "count"), ("16 cards", "count"), ("2 red +", "count"),
     ("1 red at level 3 and 4", "count"), ("2 red blue", "twice"), ("1 at level 5", "level")],
)  # fmt: skip
def test_a_goal_that_cannot_be_read_says_why(goal, problem):
    with pytest.raises(Fault) as refused:
        read_goal(goal)
    assert refused.value.key == f"cell.goal_{problem}"
