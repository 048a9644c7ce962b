"""Boards of which only the order of the squares is known."""

from tablee_events.monovide.edition import Question
from tests.support.other_boards import THIRTY_TWO, masjid_board, ovid_board
from tests.support.pdf import printed


def test_al_masjid_prints_every_square_and_leaves_missing_figures_blank():
    edition = masjid_board(destin=())
    box = printed(
        "al-masjid", edition, parts=("board", "cards"), boards="sheet", sides="fronts"
    ).sections
    assert list(box) == ["Plateau", "Actes", "Cartes FOI"]
    (board,) = box["Plateau"]
    assert all(f"Case{number}" in board.text for number in range(32))
    assert board.text.count("………dinars") == len(edition.deeds) + THIRTY_TWO.count("V")
    deeds = [card for page in box["Actes"] for card in page.cards]
    assert [card.text for card in deeds] == [
        f"PrixDonAveclegroupe{deed.number}Case{deed.number}" for deed in edition.deeds
    ]


def test_monovide_prints_many_towns_no_land_and_a_lone_question_with_no_choices():
    edition = ovid_board("SiIiiiFiiiiiiGi", fortuna=(), questions=(Question(7, "Qui ?", "Nason"),))
    parts = ("board", "cards", "answers", "domus")
    box = printed("monovide", edition, parts=parts, boards="sheet", sides="fronts").sections
    assert list(box) == ["Plateau", "Titres de propriété", "Questions", "Livret des réponses"]
    assert "SALUTATIO" in box["Plateau"][0].text
    title = box["Titres de propriété"][0].cards[0]
    assert title.text.endswith("5villesPrix:………sesterces")
    assert "Nason" in "".join(page.text for page in box["Livret des réponses"])
    assert not any("None" in page.text for pages in box.values() for page in pages)
