"""Boards unlike ours: spelt out a letter to a square, or made at random."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from tablee_events.al_masjid import edition as masjid
from tablee_events.board import Band
from tablee_events.monovide import edition as ovid
from tablee_server.registry import LAYOUTS

BANDS = get_args(Band)
MASJID = {
    "S": "start", "F": "foi", "D": "destin", "V": "visit",
    "I": "itikaf", "R": "reward", "G": "go_to_itikaf",
}  # fmt: skip
OVID = {
    "S": "initium", "F": "fortuna", "I": "inferi", "T": "templum",
    "G": "in_inferos", "B": "bibliotheca", "M": "marsupium",
}  # fmt: skip
#: Groups of two, three and four, a place on a corner, and two i'tikâf.
THIRTY_TWO = "SaaFbbbVIccDccdddRFeeeIVGffDgggg"


def _properties(spelling):
    """A small letter is a property, and `a` to `l` are the colours."""
    return [(n, BANDS[ord(c) - ord("a")]) for n, c in enumerate(spelling) if c.islower()]


def _fitting(cards, length):
    kept = (c for c in cards if (c.square or 0) < length)
    return tuple(replace(card, picture="") for card in kept)


def masjid_board(spelling=THIRTY_TWO, **parts):
    """Only the order of the squares: no price, no picture."""
    ours, length = LAYOUTS["al-masjid"].ours(), len(spelling)
    edition = masjid.Edition(
        tuple(masjid.Square(MASJID.get(c, "place"), f"Case {n}") for n, c in enumerate(spelling)),
        tuple(masjid.Deed(n, n, f"Case {n}", colour) for n, colour in _properties(spelling)),
        _fitting(ours.foi, length),
        _fitting(ours.destin, length),
    )
    return replace(edition, **parts)


def ovid_board(spelling, **parts):
    """The same. Grey titles (`i`) are towns."""
    ours = LAYOUTS["monovide"].ours()
    edition = ovid.Edition(
        tuple(ovid.Square(OVID.get(c, "title"), f"Case {n}") for n, c in enumerate(spelling)),
        tuple(
            ovid.Title(n, n, f"Case {n}", "town" if colour == "grey" else "land", colour)
            for n, colour in _properties(spelling)
        ),
        _fitting(ours.fortuna, len(spelling)),
        ours.questions,
    )
    return replace(edition, **parts)


def random_board(game, seed):
    """Any length, groups of any size, any special square anywhere or nowhere, thin decks."""
    random = Random(f"{game}/{seed}")
    specials = random.sample(
        list(MASJID if game == "al-masjid" else OVID)[1:], random.randint(1, 6)
    )
    colours, density = "abcdefghijkl"[: random.randint(1, 12)], random.uniform(0.3, 0.9)
    letters = [
        random.choice(colours if random.random() < density else specials)
        for _ in range(random.choice([12, 13, 80, *range(14, 50, 3)]) - 2)
    ]
    letters.insert(random.randint(0, len(letters)), "a")
    spelling = "S" + "".join(letters)

    def some(cards):
        return tuple(random.sample(cards, min(len(cards), random.choice([0, 1, 3, 30]))))

    def maybe(least, most):
        return random.choice([None, random.randint(least, most)])

    if game == "al-masjid":
        board = masjid_board(spelling)
        deeds = (replace(d, price=maybe(1, 400), donation=maybe(0, 60)) for d in board.deeds)
        return replace(board, deeds=tuple(deeds), foi=some(board.foi), destin=some(board.destin))
    board = ovid_board(spelling)
    questions = (replace(q, wrong=q.wrong[: random.randint(0, 3)]) for q in some(board.questions))
    titles = (replace(title, price=maybe(1, 9), rent=maybe(0, 12)) for title in board.titles)
    return replace(
        board, titles=tuple(titles), fortuna=some(board.fortuna), questions=tuple(questions)
    )
