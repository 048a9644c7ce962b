"""Editions other than ours: long texts, odd texts, other boards."""

from math import atan2, degrees

import pytest
from msgspec.structs import replace

from tablee_events.monovide.edition import Question, Square
from tablee_printables.monovide.layout import LAYOUT
from tablee_printables.press.art import Rect
from tablee_printables.press.fetching import OwnAssets
from tablee_printables.press.unprintable import Unprintable
from tablee_templates.translator import Translator
from tests.support.pdf import holds, printed, squeezed


def print_fortuna(*changes):
    ours = LAYOUT.ours()
    cards = tuple(
        replace(ours.fortuna[0], number=n, **change) for n, change in enumerate(changes, 41)
    )
    return printed("monovide", replace(ours, fortuna=cards), parts=("fortuna",), sides="fronts")


def test_a_long_text_shrinks_and_leaves_the_other_cards_alone():
    texts = ["Zut.", "Zut, voici une bien longue histoire. " * 11, "Z" + "u" * 30 + "t"]
    cards = print_fortuna(*({"text": text} for text in texts)).pages[0].cards
    short, long, wide = (
        next(one.points for one in c.letters if one.character == "Z") for c in cards
    )
    assert 6 <= long < short
    assert 6 <= wide < short
    for card, text in zip(cards, texts, strict=True):
        assert squeezed(text) in card.text
        assert all(holds(card.rect.grown(-3), letter.rect) for letter in card.letters)


@pytest.mark.parametrize("text", ["Une phrase de trop. " * 400, "m" * 90], ids=["long", "wide"])
def test_a_text_that_cannot_fit_names_its_card(text):
    with pytest.raises(Unprintable) as refused:
        print_fortuna({"text": "Bref."}, {"text": text})
    assert refused.value.code == "print_too_long"
    assert refused.value.worded(Translator("en"))["piece"] == "FORTUNA card 42"


def test_the_error_names_every_card_that_cannot_fit():
    long = {"text": "Une phrase de trop. " * 100}
    with pytest.raises(Unprintable) as refused:
        print_fortuna(long, {"text": "Bref."}, long)
    assert "FORTUNA card 41, FORTUNA card 43," in refused.value.message(Translator("en"))


def test_markup_in_a_text_is_printed_as_text():
    text = '<img src="note.png"> <b>&amp;</b> {{ 7 * 7 }} url(note.css)'
    (card,) = print_fortuna({"text": text, "picture": ""}).pages[0].cards
    assert squeezed(text) in card.text


def test_the_answer_booklet_takes_large_numbers_and_long_questions():
    text = "Voici une question bien longue. " * 12
    questions = tuple(Question(n, text, f"Réponse {n}") for n in (*range(100, 112), 9998, 9999))
    edition = replace(LAYOUT.ours(), questions=questions)
    pages = printed("monovide", edition, parts=("answers",)).pages
    letters = "".join(letter.character for page in pages for letter in page.letters)
    assert all(f"Réponse{question.number}" in squeezed(letters) for question in questions)


def test_a_file_named_by_an_edition_is_never_read(tmp_path):
    picture = tmp_path / "mine.svg"
    picture.write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    with pytest.raises(Unprintable, match="print_picture"):
        print_fortuna({"picture": picture.as_uri()})
    for url in (picture.as_uri(), f"picture:{picture.with_suffix('')}", f"font:{picture}"):
        with pytest.raises(ValueError, match="not one of our assets"):
            OwnAssets().fetch(url)


@pytest.mark.parametrize("length", [10, 47])
def test_a_board_of_any_length_runs_clockwise_from_the_bottom_right(length):
    # One letter for each square, which nothing else on the board uses.
    names = [chr(0x410 + n) for n in range(length)]
    squares = tuple(Square("templum", name) for name in names)
    edition = replace(LAYOUT.ours(), squares=squares, titles=())
    (page,) = printed("monovide", edition, parts=("board",), boards="sheet").pages
    where = {letter.character: letter.rect for letter in page.letters}
    assert all(holds(Rect(0, 0, *page.size).grown(-12), where[name]) for name in names)
    middle = page.size[0] / 2
    angles = [degrees(atan2(where[n].top - middle, where[n].left - middle)) for n in names]
    assert angles[0] == pytest.approx(45, abs=2)
    travelled = [(angle - angles[0]) % 360 for angle in angles]
    assert travelled == sorted(travelled)
