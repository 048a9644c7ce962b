"""Every screen can show any board, whatever it lacks."""

import json

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tablee_events.monovide.edition import Question
from tablee_printables.monovide.layout import LAYOUT
from tablee_server.engine.computers import USUAL_PAUSE
from tablee_server.simulation.runner import play
from tests.support.al_masjid import BROWN, FOI, SKY, Masjid
from tests.support.computers import hand_over
from tests.support.monovide import DELOS, Monovide
from tests.support.other_boards import masjid_board, random_board
from tests.support.showroom import Showroom


@pytest.fixture
def page(site):
    return Showroom(site).page


@pytest.mark.parametrize(("game", "options"), [("al-masjid", {}), ("monovide", {"rounds": 12})])
def test_each_prompt_shows_on_each_device_and_the_track_has_every_square(game, options, page):
    seen = set()

    def check(sim):
        if not sim.table.play or (seed, sim.state.prompt.awaits) in seen:
            return
        seen.add((seed, sim.state.prompt.awaits))
        tv, *others = (page(sim.table, one) for one in ("tv", "host", "phone-0"))
        assert tv.count('<div class="square') == len(sim.state.edition.squares)
        assert tv.count('class="owner') == len(properties)
        assert not any("None" in html for html in (tv, *others))
        assert ('id="quote-' in others[0]) == (sim.state.prompt.awaits == "price")

    for seed in range(5):
        edition = random_board(game, seed)
        properties = edition.deeds if game == "al-masjid" else edition.titles
        play(game, 3, f"screens/{seed}", check, options=options, edition=edition)
    assert {"price", "purchase", "card"} <= {awaits for _, awaits in seen}


def test_the_host_is_asked_to_read_the_box_for_a_computer_and_all_others_are_told_so(page):
    game = hand_over(Masjid(2, cards="box"), 0)
    assert 'id="acting-0' not in page(game.table, "host")
    game.land(0, FOI)
    assert 'id="acting-0-card"' in page(game.table, "host")
    for device in ("phone-1", "tv"):
        assert "cannot read your box" in page(game.table, device)


def test_a_locked_game_shows_what_unpriced_deeds_would_cost(page):
    game = Masjid(2, edition=masjid_board("SaaIbbbRRRRR"))
    game.share_out_the_rest()
    for seat in (0, 1, 0, 1):
        game.land(seat, 8)
    assert '<span class="sum">200' in page(game.table, "host").partition('id="locked"')[2]


@pytest.mark.parametrize("device", ["phone-0", "phone-1", "tv"])
def test_a_question_shows_the_title_at_stake_before_and_after_it_is_drawn(device, page):
    game = Monovide(cards="real")
    game.land(0, DELOS)
    assert "<b>Délos</b>" in page(game.table, device).partition('class="stake"')[2]
    game.do(0, "draw_question", card=1)
    assert "<b>Délos</b>" in page(game.table, device).partition('class="stake"')[2]


def test_the_number_of_a_card_from_a_large_deck_is_typed(page):
    questions = tuple(Question(number, "Qui ?", "Ovide") for number in range(1, 2001))
    game = Monovide(edition=replace(LAYOUT.ours(), questions=questions), cards="real")
    game.land(0, DELOS)
    html = page(game.table, "phone-0")
    assert ('<input name="card"' in html, 'class="numbers"' in html) == (True, False)


def test_the_host_is_not_asked_where_a_computer_s_mosque_will_stand(page):
    game = Masjid(2)
    game.own(0, *BROWN)
    game.mend("correct_mosque", seat=0, support=True)
    assert 'id="site-0"' in page(game.table, "host")
    host = page(hand_over(game, 0).table, "host")
    assert 'id="site-0"' not in host
    assert 'id="watching-0"' in host


def test_the_host_sees_a_computer_s_titles_and_builds_nothing_on_them(page):
    game = Monovide(2)
    game.own(1, DELOS)
    assert "&#34;build&#34;" in page(game.table, "host")
    host = page(hand_over(game, 1).table, "host")
    assert f'id="title-{DELOS}"' in host
    assert "&#34;build&#34;" not in host


@pytest.mark.parametrize(("dice", "at_a_real_table"), [("real", True), ("server", False)])
def test_alone_on_the_screen_nobody_moves_a_pawn_or_holds_an_auction_aloud(
    dice, at_a_real_table, page
):
    game = hand_over(Masjid(2, dice=dice), 1)
    game.land(0, SKY[0])
    game.do(0, "decline")
    host = page(game.table, "host")
    assert ['id="closing"' in host, 'id="computer-pawns"' in host] == [at_a_real_table] * 2
    assert "How much do you" in page(game.table, "phone-0")


def test_the_computers_are_said_to_have_stopped_once_no_person_is_left(page):
    game = hand_over(Masjid(2), 1)
    assert 'id="computers-stopped"' not in page(game.table, "host")
    assert 'id="computers-stopped"' in page(hand_over(game, 0).table, "host")


def test_the_pace_that_a_lobby_shows_as_chosen_is_the_one_that_computers_keep(site):
    table = site.api.open("al-masjid", start=False)
    table.do(table.host, "add_seat", name="Bip", computer=True)
    browser = site.browser()
    browser.set_cookie("tablee_device", table.host)
    lobby = BeautifulSoup(browser.get(f"/t/{table.id}").text, "html.parser")
    (chosen,) = lobby.select("[aria-labelledby=option-pace] [aria-pressed=true]")
    assert json.loads(chosen["data-send"])["options"] == {"computer_pause": USUAL_PAUSE}
