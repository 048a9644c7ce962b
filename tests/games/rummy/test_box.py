"""Frustration Rummy, measured in its PDF."""

import re
from collections import Counter

from tablee_events.rummy.edition import Edition, Step
from tests.support.pdf import holds, printed, squeezed

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def box():
    return printed("rummy", paper="letter", choose=("decks=3",), sides="fronts")


def pieces(part):
    return [piece for page in box().sections[part] for piece in page.cards]


def test_three_decks_have_each_card_three_times_and_six_jokers():
    cards = pieces("Cartes à jouer")
    assert {card.size for card in cards} == {(63, 88)}
    corners = [
        "".join(
            letter.character
            for letter in card.letters
            if letter.points > 20 and letter.rect.top < card.rect.top + 20
        )
        for card in cards
    ]
    assert corners == [*RANKS * 4, "", ""] * 3
    wilds = Counter(
        corner for corner, card in zip(corners, cards, strict=True) if "FRIME" in card.text
    )
    assert wilds == {"2": 12, "": 6}


def test_the_four_aces_are_four_shapes_in_two_colours():
    pips = []
    for ace in pieces("Cartes à jouer")[:52:13]:
        window = [round(2 * edge) for edge in ace.rect.grown(-15)]
        pips.append(ace.page.picture(per_mm=2).crop(window))
    reds = [pip.getpixel((pip.width // 2, pip.height // 2))[0] > 150 for pip in pips]
    assert reds == [False, True, False, True]
    areas = [sum(pip.getchannel("G").histogram()[:128]) for pip in pips]
    assert len({area // 25 for area in areas}) == 4


def test_two_decks_are_the_default_and_share_one_back():
    sheets = printed("rummy", parts=("decks",), cards="107-108")
    fronts, backs = sheets.pages[-2:]
    assert [card.text for card in fronts.cards] == ["JOKERFRIME"] * 2
    assert [card.text for card in backs.cards] == [""] * 2


def test_the_board_is_two_sheets_whose_seam_cuts_no_word():
    left, right = box().sections["Plateau"]
    for page, numbers in ((left, [1, 6, 7, 8, 9, 14]), (right, [2, 3, 4, 5, 10, 11, 12, 13])):
        start, end = page.cuts[0][:2]
        words = [letter for letter in page.letters if letter.points >= 9]
        assert not [
            one for one in words for x in (start, end) if one.rect.left < x < one.rect.right
        ]
        large = [one for one in words if start < one.rect.left < end and 21 < one.points < 23]
        digits = "".join(one.character for one in large if one.character.isdigit())
        assert digits == "".join(map(str, numbers))
    assert squeezed("14 1 série de 3 + 1 suite de 9 7 7 7 5 6 7 8 9 10 J Q K") in left.text


def test_six_players_each_get_a_marker_and_a_reminder_of_every_step():
    assert len(pieces("Pions")) == 6
    reminders = pieces("Cartes des étapes")
    assert len(reminders) == 6
    for card in reminders:
        assert len(re.findall("séries?de|suites?de", card.text)) == 14 + 6
        assert all(holds(card.rect.grown(-3), letter.rect) for letter in card.letters)
        assert min(letter.points for letter in card.letters) >= 8


def test_the_leaflet_is_one_page_with_its_credits():
    (page,) = box().sections["Règle du jeu"]
    for words in ("13 cartes", "l’étape 14", "frimes", "modèle de langue", "OpenMoji"):
        assert squeezed(words) in page.text


def test_a_longer_board_of_the_wordiest_steps_prints_in_english():
    steps = tuple(Step(n, (3, 4), (7,)) for n in range(1, 16))
    parts = ("rules", "board", "step_cards")
    document = printed("rummy", Edition(steps), parts=parts, language="en", sides="fronts")
    listed = "".join(card.text for card in document.sections["Step reminders"][0].cards[:3])
    assert listed.count("1setof3+1setof4+1runof7") == 15
    assert "step15" in document.sections["Rules"][0].text
