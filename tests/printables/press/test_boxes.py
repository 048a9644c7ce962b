"""Whole games, measured in their PDFs: Al Masjid on A4, Monovide on Letter."""

import ctypes
import re
from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace
from pypdfium2 import raw

from tablee_printables.press.art import Rect
from tablee_server.registry import LAYOUTS
from tests.support.pdf import Printed, holds, printed, squeezed

MASJID, OVID = LAYOUTS["al-masjid"].ours(), LAYOUTS["monovide"].ours()
PAPER = {"al-masjid": "a4", "monovide": "letter"}
DECKS = [
    ("al-masjid", "Actes", MASJID.deeds, "description", 24),
    ("al-masjid", "Cartes FOI", MASJID.foi, "text", 15),
    ("al-masjid", "Cartes DESTIN", MASJID.destin, "text", 15),
    ("monovide", "Titres de propriété", OVID.titles, "description", 24),
    ("monovide", "Cartes FORTUNA", OVID.fortuna, "text", 30),
    ("monovide", "Questions", OVID.questions, "question", 76),
]


def whole(game) -> Printed:
    return printed(game, paper=PAPER[game])


def fronts(game, part):
    return whole(game).sections[part][::2]


def pieces(game, part):
    return [piece for page in fronts(game, part) for piece in page.cards]


def latin(text):
    """A reader may give right-to-left letters, and the punctuation by them, in another order."""
    return "".join(c for c in text if c.isascii() and c.isalnum())


def test_al_masjid_has_the_rulebooks_notes_pawns_and_mosques():
    assert Counter(note.number for note in pieces("al-masjid", "Argent")) == {
        500: 15, 100: 40, 50: 40, 20: 40, 10: 40,
    }  # fmt: skip
    assert len(pieces("al-masjid", "Pions")) == 6
    shapes = Counter(piece.size for piece in pieces("al-masjid", "Mosquées"))
    assert shapes == {(36, 24): 6, (12, 16): 18, (36, 10.4): 6}


def test_monovide_has_the_rulebooks_coins_houses_and_gods():
    coins = Counter(coin.text for coin in pieces("monovide", "Argent"))
    assert coins == {"ISESTERTIUS": 120, "IIAUREUS": 60}
    assert len(pieces("monovide", "Maisons")) == 40
    gods = ["Vénus", "Neptune", "Cérès", "Mars", "Diane", "Jupiter", "Junon", "Minerve"]
    pawns = pieces("monovide", "Pions")
    assert [pawn.text.count(god) for pawn, god in zip(pawns, gods, strict=True)] == [2] * 8


@pytest.mark.parametrize(
    ("game", "part", "cards", "field", "count"), DECKS, ids=[d[1] for d in DECKS]
)
def test_each_card_is_there_true_to_size_with_all_its_text_inside_it(
    game, part, cards, field, count
):
    stamps = pieces(game, part)
    assert len(stamps) == count
    for stamp, card in zip(stamps, cards, strict=True):
        assert stamp.number == card.number
        assert latin(getattr(card, field)) in latin(stamp.text)
        assert all(holds(stamp.rect.grown(-3), letter.rect) for letter in stamp.letters)
        assert min(letter.points for letter in stamp.letters) >= 6
        assert max(letter.points for letter in stamp.letters if letter.character.isdigit()) >= 17
    for page in fronts(game, part):
        xs, ys = page.cuts
        assert [b - a for a, b in pairwise(xs)] == pytest.approx([63] * (len(xs) - 1), abs=0.2)
        assert [b - a for a, b in pairwise(ys)] == pytest.approx([88] * (len(ys) - 1), abs=0.2)
        for card in page.cards:
            assert card.size == (63, 88)
            assert pytest.approx(card.rect.left, abs=0.02) in xs
            assert pytest.approx(card.rect.top, abs=0.02) in ys
        outside = [
            one for one in page.letters if not any(holds(c.rect, one.rect) for c in page.cards)
        ]
        assert squeezed("".join(letter.character for letter in outside)).startswith(squeezed(part))
        assert "".join(letter.character for letter in outside).endswith("100%")


def test_the_ink_of_a_full_sheet_measures_nine_cards():
    picture = fronts("al-masjid", "Actes")[0].picture(per_mm=10)
    inked = picture.convert("L").point(lambda grey: 255 * (grey < 200))
    _, top, _, bottom = inked.crop((500, 145, 501, picture.height)).getbbox()
    left, _, right, _ = inked.crop((0, 500, picture.width, 501)).getbbox()
    assert ((right - left) / 10, (bottom - top) / 10) == pytest.approx((189, 264), abs=0.2)


@pytest.mark.parametrize(
    ("game", "size"), [("al-masjid", (210, 297)), ("monovide", (215.9, 279.4))]
)
def test_every_page_is_the_paper_asked_for_and_nothing_spills_over(game, size):
    for page in whole(game).pages:
        assert page.size == pytest.approx(size, abs=0.01)
        reachable = Rect(0, 0, *size).grown(-5)
        assert all(holds(reachable, piece.rect) for piece in page.cards)
    assert len(whole(game).content) < 10_000_000


@pytest.mark.parametrize("game", PAPER)
def test_only_our_fonts_are_used_and_they_are_embedded(game):
    fonts = {}
    for page in whole(game).pages:
        for text in page.page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            font, name = raw.FPDFTextObj_GetFont(text), ctypes.create_string_buffer(99)
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            fonts[name.value.decode()] = raw.FPDFFont_GetIsEmbedded(font)
    assert set(fonts.values()) == {1}
    assert {re.search(r"\+([A-Za-z]+)", name)[1] for name in fonts} <= {
        "Text",
        "Naskh",
        "Inscription",
    }


@pytest.mark.parametrize(("game", "edition"), [("al-masjid", MASJID), ("monovide", OVID)])
def test_the_tiles_overlap_and_make_up_the_whole_board(game, edition):
    tiles = fronts(game, "Plateau")
    assert len(tiles) == 6
    covered = []
    for page in tiles:
        (tile,), (xs, ys) = page.cards, page.cuts
        x, y = tile.point(0, 0)
        covered.append((xs[0] - x, ys[0] - y, xs[1] - x, ys[1] - y))
    side = covered[-1][2]
    for n, patch in enumerate(covered):
        row, column = divmod(n, 3)
        expected = (
            column * side / 3,
            row * side / 2,
            (column + 1) * side / 3,
            (row + 1) * side / 2,
        )
        assert patch == pytest.approx(expected, abs=0.05)
    assert tiles[0].cards[0].size == pytest.approx((side / 3 + 10, side / 2 + 10), abs=0.1)
    assert "CollerA2" in tiles[0].text
    assert "CollerB1" in tiles[0].text
    assert all(latin(square.name) in latin(tiles[0].text) for square in edition.squares)


def test_the_answers_are_in_the_booklet_and_not_on_the_cards():
    booklet = "".join(page.text for page in whole("monovide").sections["Livret des réponses"])
    for stamp, question in zip(pieces("monovide", "Questions"), OVID.questions, strict=True):
        assert stamp.text == squeezed(f"QUAESTIO{question.number}{question.question}")
        assert latin(question.answer) in latin(booklet)


def test_the_inferi_board_has_its_four_loci():
    (page,) = fronts("monovide", "Plateau INFERI")
    assert all(f"LOCUS{n}" in page.text for n in (1, 2, 3, 4))


@pytest.mark.parametrize("game", PAPER)
def test_the_first_page_says_where_each_part_is(game):
    document = whole(game)
    guide = document.pages[0].text
    for name, pages in list(document.sections.items())[1:]:
        first = document.pages.index(pages[0]) + 1
        assert re.search(
            f"{squeezed(name)}[^–]*{first}–{first + len(pages) - 1}{len(pages) // 2}", guide
        )
    assert f"{len(document.pages) // 2}feuilles" in guide
    assert "facultatif" in guide
    assert "facultatif" in document.sections["Argent"][0].text
    assert "OpenMoji" in document.sections["Règle du jeu"][-1].text


def test_arabic_letters_are_joined():
    """Joined, five bâ' take far less room than five that stand alone."""
    deeds = [
        replace(MASJID.deeds[0], number=n, arabic=gap.join("ب" * 5))
        for n, gap in ((1, ""), (2, "\u200c"))
    ]
    sheet = printed("al-masjid", replace(MASJID, deeds=tuple(deeds)), parts=("deeds",)).pages[0]
    joined, apart = (
        [letter.rect for letter in card.letters if letter.character == "ب"] for card in sheet.cards
    )
    width = [max(r.right for r in rects) - min(r.left for r in rects) for rects in (joined, apart)]
    assert width[0] < 0.6 * width[1]


def test_bold_letters_are_given_their_full_width():
    """Laid out with the widths of a variable font's lightest weight, they run into each other."""
    (card, *_) = pieces("monovide", "Titres de propriété")
    price = [letter.rect for letter in card.letters][-len("sesterces") :]
    assert all(one.right < following.left for one, following in pairwise(price))
