"""Each tip explains something that happens, and the demo gives each one once."""

import pytest

from tablee_projections.history import tell
from tablee_projections.moves import with_hindsight
from tablee_projections.phrase import Phrase
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import demo, play
from tablee_templates.messages import messages
from tablee_templates.tips import explaining, tip_cues, tips_of
from tests.support.pages import parts, text_of
from tests.support.records import owner_of
from tests.support.simulated import RARE_GAMES, computers, variant

GAMES = [game for game in RULEBOOKS if game not in ("bank", "scorepad")]
#: The usual options never come to a limit.
LIMITS = {"monovide": {"rounds": 2}}
TAKES_THE_HOST = {"al-masjid.unlocked"}


@pytest.mark.parametrize("game", GAMES)
def test_every_tip_comes_up_in_honest_play(game):
    unseen, players = {tip.name for tip in tips_of(game)}, RULEBOOKS[game].players
    assert len(unseen) > 5
    unseen -= {tip.name for tip in tips_of(game) if {*tip.on} <= TAKES_THE_HOST}
    for number in (*RARE_GAMES.get(game, ()), *range(200)):
        count = players[-1 - number % len(players)]
        options = variant(game, number) | (LIMITS.get(game, {}) if number == 0 else {})
        sim = play(
            game,
            count,
            f"1/{number + 1}",
            options=options,
            computers=computers(game, number % count),
        )
        told = (
            one for move in with_hindsight(sim.entries) for one in tell(move, sim.state).phrases
        )
        unseen -= {tip.name for tip, _ in explaining(game, sim.table.options, told)}
        if not unseen:
            break
    assert unseen == set()


@pytest.mark.parametrize("game", GAMES)
def test_a_tip_is_short_and_has_no_blank(game):
    texts = [messages(language)[tip.key] for tip in tips_of(game) for language in ("fr", "en")]
    assert [text for text in texts if len(text) > 125 or "{" in text] == []


def test_a_tip_concerns_the_seats_that_its_sentence_names_or_else_everyone():
    rent = Phrase("bank.paid", {"source": "seat:2", "target": "seat:0", "reason": "donation"})
    auction = Phrase("al-masjid.auction_opened", {"seat": 1})
    assert tip_cues("al-masjid", {}, [rent, auction]) == "donation:2:0 auction"


def test_a_tip_follows_the_tables_options():
    given = [Phrase("familles.given", {"seat": 0, "to": 1})]
    assert tip_cues("familles", {"ask_again": True}, given) == "given:0:1"
    assert tip_cues("familles", {"ask_again": False}, given) == "given_once:0:1"


@pytest.mark.parametrize("game", GAMES)
def test_a_demo_says_its_goal_first_and_explains_each_kind_of_move_once(site, game):
    entries, owner = demo(game), owner_of(site)
    replay = f"/t/{site.space.archive.add_record(entries, 'demo')}/replay"
    start = int(parts(owner.get(replay).text, r'id="replay".*?data-version="(\d+)"')[0])
    given = []
    for version in [move.end for move in with_hindsight(entries) if move.end >= start][:12]:
        page = owner.get(f"{replay}?at={version}").text
        ((new, why),) = parts(page, r'id="why" class="why (new)?"(.*?)</div>')
        shown = parts(why, r'<p id="(.*?)"')
        assert new or shown == given[:1]
        given += shown if new else []
    assert given[0] == f"{game}.tip.goal"
    assert len(set(given)) == len(given) > 3


def test_the_replay_of_a_real_game_explains_nothing(site):
    table = site.api.open("al-masjid")
    page = owner_of(site).get(f"/t/{table.id}/replay").text
    assert "La partie commence" in text_of(page)
    assert 'id="why"' not in page
