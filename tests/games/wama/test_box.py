"""WAMA's box, measured in its PDF."""

import zxingcpp

from tablee_printables.wama.codes import Code
from tablee_templates.assets import find_picture
from tests.support.camera import PER_MM, cut_out
from tests.support.pdf import holds, printed, squeezed
from tests.support.wama import EDITION

DECKS = ("Cartes branche", "Descendants", "Objectifs secrets", "Cartes rappel")
PLAYED = (*EDITION.ancestors, *EDITION.descendants, *EDITION.secrets)
GENDERS = {"woman": "femme", "man": "homme", "mixed": "mixte"}


def fronts(deck):
    return [card for page in printed("wama").sections[deck][::2] for card in page.cards]


def backs(deck):
    return [card for page in printed("wama").sections[deck][1::2] for card in page.cards]


def test_all_108_cards_print_true_to_size_with_their_words_clear_of_the_cut():
    assert [len(fronts(deck)) for deck in DECKS] == [len(backs(deck)) for deck in DECKS]
    assert [len(fronts(deck)) for deck in DECKS] == [90, 6, 6, 6]
    for card in (card for deck in DECKS for card in fronts(deck)):
        assert card.size == (63, 88)
        assert all(holds(card.rect.grown(-3), letter.rect) for letter in card.letters)


def test_the_102_played_cards_each_carry_their_number_and_one_code_that_names_them():
    pictures = cut_out()
    assert list(pictures) == list(range(1, 103))
    for number, picture in pictures.items():
        codes = [found.text for found in zxingcpp.read_barcodes(picture)]
        assert codes == [Code(EDITION.code, number).payload] == [f"WAMA1:{EDITION.code}:{number}"]


def test_our_editions_code_stays_that_of_the_cards_already_printed():
    assert EDITION.code == "FUHT"


def test_an_ancestor_shows_a_name_a_family_a_gender_and_points():
    for stamp, card in zip(fronts(DECKS[0]), EDITION.ancestors, strict=True):
        family = EDITION.family[card.colour].name
        for words in (
            card.name + card.epithet,
            family,
            GENDERS[card.gender],
            f"{card.points}point",
        ):
            assert squeezed(words) in stamp.text


def test_every_card_has_a_name_and_a_picture_of_its_own_and_every_colour_a_symbol():
    pictures = {one.picture for one in (*PLAYED, *EDITION.families)}
    assert (len({card.name for card in PLAYED}), len(pictures)) == (102, 108)
    assert all(map(find_picture, pictures))


def test_an_objective_is_printed_with_its_points_and_no_back_gives_its_card_away():
    for stamp, card in zip([*fronts(DECKS[1]), *fronts(DECKS[2])], PLAYED[90:], strict=True):
        assert squeezed(f"{card.objective.text}{card.objective.points} points") in stamp.text
    assert [len({back.text for back in backs(deck)}) for deck in DECKS[:3]] == [1, 1, 1]


def test_a_reminder_has_the_turn_on_one_side_and_the_end_on_the_other():
    assert all(squeezed("Pose une carte") in side.text for side in fronts(DECKS[3]))
    assert all(squeezed("rapporte 5 points") in side.text for side in backs(DECKS[3]))


def test_wood_reaches_a_cards_top_edge_where_a_parent_goes_and_its_bottom_edge_under_it():
    def wood(picture, across, down):
        red, green, blue = picture.getpixel((round(across * PER_MM), round(down * PER_MM)))
        return 170 > red > green > blue

    tops = {"double": [True, False, True], "single": [False, True, False], "closing": [False] * 3}
    for card in EDITION.ancestors:
        picture = cut_out()[card.number]
        assert [wood(picture, x, 0.7) for x in (12, 31.5, 51)] == tops[card.shape], card.number
        assert all(wood(picture, x, 87.3) for x in (12, 31.5, 51)), card.number


def test_the_leaflet_has_the_rules_and_the_families():
    leaflet = "".join(page.text for page in printed("wama").sections["Règle du jeu"])
    assert squeezed("2 à 5 joueurs") in leaflet
    assert all(squeezed(family.character) in leaflet for family in EDITION.families)
