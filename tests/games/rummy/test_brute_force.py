"""The meld check against a brute force that shares no code with it.

The brute force writes out every meld with no wild in it, and asks whether the cards could be one.
"""

from collections import Counter
from itertools import permutations
from random import Random

from tablee_printables.rummy.layout import LAYOUT
from tablee_server.errors import Refusal
from tablee_server.games.rummy.rules.checker import Question, verdict
from tablee_server.games.rummy.rules.melds import extended, read_meld

LADDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
WILD = ["JK", "2C", "2D", "2H", "2S"]
CARDS = [rank + suit for rank in LADDER[1:] for suit in "CDHS"] + ["JK"]
RUNS = [
    tuple(rank + suit for rank in LADDER[low:high])
    for suit in "CDHS"
    for low in range(14)
    for high in range(low + 4, 15)
]


def readings(cards):
    """Each kind of meld that the cards can be, with what they then stand for."""
    if 2 * sum(card in WILD for card in cards) > len(cards):
        return set()
    sets = [(rank,) * len(cards) for rank in LADDER if len(cards) >= 3]
    runs = [run for run in RUNS if len(run) == len(cards)]
    return {
        (kind, plain)
        for kind, plains, face in (("set", sets, slice(-1)), ("run", runs, slice(None)))
        for plain in plains
        if all(c in WILD or c[face] == meant for c, meant in zip(cards, plain, strict=True))
    }


def in_the_decks(groups, decks):
    counts = Counter(card for cards in groups for card in cards)
    return all(count <= decks * (2 if card == "JK" else 1) for card, count in counts.items())


def makes_step(groups, step):
    wanted = [("set", size) for size in step.sets] + [("run", size) for size in step.runs]
    return len(groups) == len(wanted) and any(
        all(
            len(cards) >= size and kind in dict(readings(cards))
            for cards, (kind, size) in zip(order, wanted, strict=True)
        )
        for order in permutations(groups)
    )


def nearly(random, kind, size, slips=0.15):
    """Cards at random are almost never a meld, so start from one and spoil it a little."""
    low, suit = random.randrange(-1, 15 - size + 1), random.choice("CDHS")
    if kind == "set":
        cards = [LADDER[low % 13] + random.choice("CDHS") for _ in range(size)]
    else:
        cards = [LADDER[(low + n) % 13] + suit for n in range(size)]
    wildness = random.choice((0, 0.2, 0.5))
    cards = [random.choice(WILD) if random.random() < wildness else card for card in cards]
    if random.random() < slips:
        cards[random.randrange(size)] = random.choice(CARDS)
    if random.random() < slips:
        cards.insert(random.randrange(size), cards.pop())
    return tuple(cards)


def test_both_agree_on_which_cards_make_a_meld_and_on_what_each_stands_for():
    random, met = Random(1), Counter()
    for _ in range(6000):
        cards = nearly(random, random.choice(("set", "run", "run")), random.randint(1, 15))
        kind, decks = random.choice((None, None, "set", "run")), random.choice((2, 3))
        expected = {one for one in readings(cards) if kind in (None, one[0])}
        found = verdict(Question((cards,), kind=kind, decks=decks), LAYOUT.ours())
        if isinstance(found, Refusal):
            assert not expected or not in_the_decks([cards], decks), cards
            met[found.code] += 1
        else:
            assert {(found[0].kind, found[0].stands_for)} == expected, cards
            assert in_the_decks([cards], decks), cards
            met[found[0].kind] += 1
    assert len(met) == 12, "both kinds, and each of the ten reasons"
    assert min(met["set"], met["run"]) > 200


def test_both_agree_on_additions():
    random, met = Random(2), Counter()
    for _ in range(6000):
        cards = nearly(random, random.choice(("set", "run")), random.randint(4, 12))
        end, count = random.choice(("low", "high")), random.randint(1, 3)
        added, laid = cards[:count], cards[count:]
        if end == "high":
            laid, added = cards[:-count], cards[-count:]
        if not readings(laid):
            continue
        try:
            meld = extended(read_meld(laid), added, end)
            found = {(meld.kind, meld.stands_for)}
        except Refusal:
            found = set()
        assert found == readings(cards), (laid, added, end)
        met[bool(found)] += 1
    assert min(met[True], met[False]) > 300


def test_the_cards_shown_to_fit_a_meld_are_those_that_do():
    random, met = Random(4), set()
    for _ in range(150):
        cards = nearly(random, random.choice(("set", "run")), random.randint(3, 13))
        for kind, _ in readings(cards):
            takes = read_meld(cards).takes
            assert set(takes.get("high", ())) == {c for c in CARDS if readings((*cards, c))}
            if kind == "run":
                assert set(takes.get("low", ())) == {c for c in CARDS if readings((c, *cards))}
            met.add((kind, *takes))
    assert len(met) == 4, "sets, and runs open at either end or at both"


def test_both_agree_on_steps():
    random, met, edition = Random(3), Counter(), LAYOUT.ours()
    for _ in range(2000):
        step = random.choice(edition.steps)
        model = step if random.random() < 0.8 else random.choice(edition.steps)
        groups = [
            nearly(random, kind, size + random.choice((-1, 0, 0, 0, 0, 1)), slips=0.02)
            for kind, size in model.melds
        ]
        random.shuffle(groups)
        found = verdict(Question(tuple(groups), step=step.number), edition)
        valid = not isinstance(found, Refusal)
        assert valid == (makes_step(groups, step) and in_the_decks(groups, 3)), (step, groups)
        met[step.number, valid] += 1
    assert len(met) == 2 * 14
