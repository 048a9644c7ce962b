"""What our own cards say and show."""

import re

import pytest

from tablee_server.registry import LAYOUTS
from tablee_templates.assets import find_picture

MASJID = LAYOUTS["al-masjid"].ours()
DEEDS = {deed.name: deed for deed in MASJID.deeds}
TEXTS = [
    *(text for deed in MASJID.deeds for text in (deed.description, deed.group)),
    *(text for square in MASJID.squares for text in (square.name, square.description)),
    *(text for card in (*MASJID.foi, *MASJID.destin) for text in (card.text, card.answer)),
]
PROPHETS = "Hûd|Sâlih|Sulaymân|Yûsuf|Mûsâ|Chu‘ayb|Nûh|Yûnus|Ibrâhîm|Ismâ‘îl"


def subject(card):
    return re.search("<title>(.*)</title>", find_picture(card.picture).read_text("utf-8"))[1]


def test_no_mosque_is_for_sale():
    assert [name for name in DEEDS if re.search("(?i)mosquée|aqsâ|qubâ", name)] == []
    assert [(MASJID.deeds[n].name, MASJID.deeds[n].reference) for n in (11, 16)] == [
        ("Le Châm", "106:2"),
        ("Tabûk", "9:117"),
    ]


@pytest.mark.parametrize("name", ["Muzdalifa", "Le Châm", "Tabûk"])
def test_a_place_that_its_verse_does_not_name_is_implicit(name):
    assert DEEDS[name].mention == "M-I"
    assert "elon les commentateurs" in DEEDS[name].description


def test_al_judi_is_placed_in_turkey():
    assert "Turquie" in DEEDS["Mont Al-Jûdî"].description


def test_a_card_that_asks_for_a_whole_sura_cites_all_its_verses():
    assert [card.reference for card in MASJID.foi[:3]] == ["1:1-7", "112:1-4", "113:1-5; 114:1-6"]


def test_every_prophet_has_his_honorific():
    assert [text for text in TEXTS if re.search(r"Prophète(?!\sﷺ)", text)] == []
    naming = [text for text in TEXTS if re.search(PROPHETS, text)]
    assert len(naming) > 10
    for text in naming:
        honoured = text.count("paix sur lui") + 2 * text.count("paix sur eux")
        assert honoured == len(set(re.findall(PROPHETS, text))), text


def test_pictures_show_what_their_cards_say():
    cards = LAYOUTS["familles"].ours().card
    assert subject(DEEDS["Le Nil"]) == "A wooden chest on a river"
    assert subject(DEEDS["Al-Marwa"]) == "A path between two hills"
    assert subject(MASJID.squares[25]) == "A mosque with a green dome"
    owls = [card for card in cards.values() if "chouette" in card.name + card.fact]
    assert [subject(card) for card in owls] == ["An owl with no ear tufts"] * 2
    assert (cards[35].name, subject(cards[35])) == ("La tortue", "A sea turtle")


def test_our_drawings_are_served_like_the_others(site):
    response = site.browser().get("/static/pictures/F0001.svg")
    assert (response.status_code, response.mimetype) == (200, "image/svg+xml")


def test_lemon_only_slows_browning():
    assert "ralentit" in LAYOUTS["familles"].ours().card[54].fact


def test_the_sibyl_forgets_to_ask_for_youth_by_line_139():
    assert LAYOUTS["monovide"].ours().question[68].reference.endswith("XIV, 136-139")
