"""No text is cut or covered on a phone, a laptop or a TV, with the most players and long names."""

import pytest

from tablee_events.table import Paused
from tablee_server.games.bank.landlords import BOARD
from tests.support import thorough
from tests.support.crowds import SCREENS, Gallery, crowded_moments, long_names
from tests.support.invariants import invariants_of
from tests.support.monovide import ETNA, Monovide
from tests.support.rules import HOST, Bench

pytestmark = pytest.mark.slow


@pytest.fixture
def gallery(devices, site):
    return Gallery(devices, site)


def faults_of(gallery, table):
    return {f"{screen}: {fault}" for screen in SCREENS for fault in gallery.faults(table, screen)}


@pytest.mark.parametrize("game", thorough.GAMES)
def test_every_kind_of_moment_is_legible(game, gallery):
    moments = {}
    for options in invariants_of(game).VARIANTS:
        for (status, awaits), table in crowded_moments(game, options).items():
            way = (options.get("log", "full"), options.get("cards")) if status == "playing" else ()
            moments.setdefault((status, awaits, *way), table)
    faults = {fault: kind for kind, table in moments.items() for fault in faults_of(gallery, table)}
    assert not faults, "\n".join(f"{fault} {kind}" for fault, kind in faults.items())


@pytest.mark.parametrize("players", [6, 8])
def test_a_long_question_with_choices_clears_the_players_tiles(players, gallery):
    with long_names():
        table = Monovide(players, cards="real", answers="choices")
    table.land(0, ETNA)
    table.do(0, "draw_question", card=13)
    assert faults_of(gallery, table.table) == set()
    assert table.state.edition.question[13].choices[-1] in gallery.pages["TV"].inner_text("main")


def test_millions_stay_on_their_tiles_and_every_payer_on_the_keypad(gallery):
    with long_names():
        table = Bench("bank", 12, starting_cash=15_000_000, currency="dollars")
    table.do(HOST, "start")
    assert faults_of(gallery, table.table) == set()
    host = gallery.pages["host's phone"]
    assert "15 M dollars" in " ".join(host.inner_text(".tile").split())
    assert "Chaque joueur" in host.text_content("#paying")


def test_a_whole_box_of_deeds_stays_legible_with_a_trade_on_the_table(gallery):
    with long_names():
        table = Bench("bank", 12, starting_cash=15_000_000, currency="dollars")
    table.do(HOST, "start")
    for place, card in enumerate(BOARD):
        table.do(place % 12, "buy", name=card.name, price=card.price * 1001, colour=card.colour)
        table.do(place % 12, "build", deed=card.name, amount=1_234_567)
        table.do(HOST, "mortgage", deed=card.name, amount="150k")
        table.do((place + 1) % 12, "rent", deed=card.name, amount=1_000_001)
    table.do(2, "trade", with_=0, give={"deeds": [BOARD[2].name]}, take={"cash": 1_234_567})
    assert faults_of(gallery, table.table) == set()
    assert BOARD[-1].name in gallery.pages["phone"].inner_text("#property")
    assert faults_of(gallery, table.table.after(Paused())) == set()


#: Faults made on purpose: the screen, the style of a name and of a box in it, and what is found.
SPOILT = [
    ("phone", "width: 1em; overflow: hidden; white-space: nowrap", "", "is cut by"),
    ("phone", "width: 1em; background: white; white-space: nowrap", "", "spills from"),
    ("phone", "width: 1em; overflow-wrap: anywhere", "", "breaks “Bob” in two"),
    ("phone", "margin-left: 350px; white-space: nowrap", "", "is off the screen"),
    ("phone", "font-size: 6px", "", "is too small"),
    ("phone", "position: relative", "position: absolute; inset: 0; background: red", "is under"),
    ("TV", "position: fixed; top: 1075px", "", "is off the screen"),
]

SPOIL = """async ([outer, inner, whole]) => {
    const still = document.getElementById("still");
    still.innerHTML = "<p>Bob<i></i></p>";
    still.querySelector("p").style.cssText = outer;
    still.querySelector("i").style.cssText = inner;
    return (await import("/legibility.js")).faults(whole);
}"""


def test_the_checker_finds_text_that_is_cut_or_covered(gallery):
    assert faults_of(gallery, Bench("bank", 2).table) == set()
    for screen, outer, inner, fault in SPOILT:
        (found,) = gallery.pages[screen].evaluate(SPOIL, [outer, inner, screen == "TV"])
        assert found.startswith("“Bob”")
        assert fault in found
