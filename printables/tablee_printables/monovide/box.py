"""The box of Monovide, in the rulebook's numbers."""

from collections import Counter
from collections.abc import Iterable
from math import inf
from typing import Final

from tablee_events.monovide.edition import Card, Edition, Question, Title
from tablee_events.monovide.sums import DOMUS_PER_LAND, LOCI, SUMS
from tablee_printables.monovide.layout import LAYOUT
from tablee_printables.press.art import Face, Size, stacked
from tablee_printables.press.choices import BoxChoice, Pick
from tablee_printables.press.parts import BOOKLET_PAGE, PAGE, PAWN, POKER, Box, Part, Piece, leaflet
from tablee_printables.press.track import track_board

#: Each pawn's colour, and the picture of its god's attribute.
GODS: Final = {
    "red": "1F339", "blue": "1F531", "green": "1F33E", "yellow": "2694",
    "purple": "1F3F9", "orange": "1F985", "pink": "1F99A", "teal": "F0004",
}  # fmt: skip
COINS: Final = {"aureus": 60, "sestertius": 120}
_COIN: Final = Size(21, 21)
_DOMUS: Final = Size(18, 15)
_INFERI: Final = Size(186, 186)
#: A page of answers holds so many, or fewer if their texts have more characters than this.
_ANSWERS_PER_PAGE: Final = 13
_CHARACTERS_PER_PAGE: Final = 2400
#: A title has room for so many rents. Further ones go up by the same step.
_TOWNS_LISTED: Final = 5
#: What a question's card and a page of answers hold for certain, at the smallest size and in
#: capitals. An edition may have thousands, and laying each out would hold up its saving.
_CARD_LETTERS, _CARD_LINES, _TALL_CARD_LINES = 26, 13, 19
_PAGE_LETTERS, _PAGE_LINES = 55, 44

#: A question, and the choices that its card lists.
_Asked = tuple[Question, tuple[str, ...]]


def _choices(edition: Edition) -> list[BoxChoice]:
    """Our questions are written to be answered unaided. Other people's may need their choices."""
    ours = {question.question for question in LAYOUT.ours().questions}
    picks = (Pick("with"), Pick("without"))
    offering = [question.question for question in edition.questions if question.wrong]
    return [BoxChoice("choices", picks[::-1] if ours.issuperset(offering) else picks)]


def _parts(edition: Edition, choices: tuple[str]) -> list[Part]:
    asked = [(one, one.listed if choices == ("with",) else ()) for one in edition.questions]
    first = Face("monovide/rules.first", PAGE, (SUMS,))
    second = Face("monovide/rules.second", PAGE, (SUMS, tuple(GODS.items())))
    board = track_board("monovide", edition.squares, edition.title_at, SUMS)
    pawns = (Piece("pawn", Face("monovide/tokens.pawn", PAWN, god)) for god in GODS.items())
    inferi = Face("monovide/board.inferi", _INFERI, (LOCI, SUMS))
    lands = sum(title.kind == "land" for title in edition.titles)
    domus = Piece("domus", Face("monovide/tokens.domus", _DOMUS))
    towns = len(edition.titles) - lands
    return [
        leaflet(first, second),
        Part("board", "board", (Piece("board", board),)),
        Part("inferi", "board", (Piece("board", inferi),)),
        Part("titles", "deck", tuple(_title(title, towns) for title in edition.titles)),
        Part("fortuna", "deck", tuple(_card("fortuna", card, ()) for card in edition.fortuna)),
        Part("questions", "deck", tuple(_question(*one) for one in asked)),
        Part("answers", "booklet", _answers(asked), stock="paper", secret=True),
        Part("pawns", "tokens", tuple(pawns)),
        Part("domus", "tokens", (domus,) * lands * DOMUS_PER_LAND),
        Part("money", "tokens", tuple(map(_coin, Counter(COINS).elements())), money=True),
    ]


def _card(
    deck: str,
    card: Title | Card | Question,
    ground: tuple[str, ...],
    *more: object,
    roomy: bool = False,
) -> Piece:
    front = stacked(
        Face(f"monovide/cards.{deck}_ground", POKER, ground),
        Face(f"monovide/cards.{deck}", POKER, (card, *more), (deck, card.number), roomy),
    )
    return Piece("card", front, Face("monovide/cards.back", POKER, (deck,)), card.number)


def _title(title: Title, towns: int) -> Piece:
    multiples = min(towns, _TOWNS_LISTED) if title.kind == "town" else DOMUS_PER_LAND
    return _card("title", title, (title.colour,), multiples, SUMS)


def _question(question: Question, choices: tuple[str, ...]) -> Piece:
    lines = _lines((question.question, *choices), _CARD_LETTERS) + 0.4 * len(choices)
    roomy = lines <= (_TALL_CARD_LINES if choices else _CARD_LINES)
    return _card("question", question, ("tall",) if choices else (), choices, roomy=roomy)


def _lines(texts: Iterable[str], letters: int) -> float:
    """How many they take at most, on lines of so many letters, each short of a word."""
    total = 0
    for paragraph in (line for text in texts for line in text.split("\n")):
        if (longest := max(map(len, paragraph.split(" ")))) > letters:
            return inf
        total += len(paragraph) // max(letters - longest, letters // 2) + 1
    return total


def _answers(asked: list[_Asked]) -> tuple[Piece, ...]:
    pages = [Face("monovide/answers.cover", BOOKLET_PAGE)] if asked else []
    for listed in _by_page(sorted(asked, key=lambda one: one[0].number)):
        name = ("answers", f"{listed[0][0].number}–{listed[-1][0].number}")
        texts = (t for q, _ in listed for t in (q.question, f"{q.solution} {q.reference}"))
        roomy = _lines(texts, _PAGE_LETTERS) <= _PAGE_LINES
        pages.append(Face("monovide/answers.page", BOOKLET_PAGE, (listed,), name, roomy))
    return tuple(Piece("page", page) for page in pages)


def _by_page(asked: list[_Asked]) -> list[tuple[_Asked, ...]]:
    pages: list[tuple[_Asked, ...]] = []
    for question in asked:
        page = (*pages[-1], question) if pages else ()
        length = sum(len(one.question + one.solution + one.reference) for one, _ in page)
        if 0 < len(page) <= _ANSWERS_PER_PAGE and length <= _CHARACTERS_PER_PAGE:
            pages[-1] = page
        else:
            pages.append((question,))
    return pages


def _coin(kind: str) -> Piece:
    face = Face("monovide/tokens.coin", _COIN, (kind,))
    return Piece(kind, face, face)


BOX: Final = Box("monovide", _parts, _choices)
