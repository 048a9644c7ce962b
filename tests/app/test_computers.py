"""When the computer's seats move, and when they do not."""

import gevent
import pytest

from tablee_server.app import computers, presence
from tablee_server.registry import POLICIES
from tests.support.al_masjid import ITIKAF, SKY, Masjid
from tests.support.alone import against_computers, moves_by_computers


def rest(site, table):
    """Let the computers do all that they are going to."""
    for _ in range(2000):
        gevent.sleep(0.005)
        if table.id not in site.space.computers._changed:
            return
    raise AssertionError("the computers never stopped")


def version(site, table):
    return site.space.tables.now(table.id).version


@pytest.fixture
def table(site):
    """It is a computer's turn, and nobody has looked yet."""
    table = against_computers(site.api, "monovide", computer_pause=0, answers="choices")
    table.do(table.host, "start", first=1)
    return table


def test_they_play_their_turns_as_their_own_devices_and_then_wait_for_the_person(site, table):
    table.view()
    rest(site, table)
    assert table.view()["turn"] == 0
    actors = {move.cause.actor for move in moves_by_computers(site.space.tables.now(table.id))}
    assert {(actor.role, actor.seat) for actor in actors} == {("player", 1), ("player", 2)}


def test_a_policy_is_given_the_view_of_its_own_seat(site, table, monkeypatch):
    seen, choose = [], POLICIES["monovide"]
    spy = {"monovide": lambda view, random: seen.append(view.you) or choose(view, random)}
    monkeypatch.setattr(computers, "POLICIES", spy)
    table.view()
    rest(site, table)
    assert {(you.plays, you.hosts, you.banks) for you in seen} == {
        ((1,), False, False),
        ((2,), False, False),
    }


def test_they_do_not_move_while_nobody_watches(site, table, monkeypatch):
    before = version(site, table)
    gevent.sleep(0.05)
    assert version(site, table) == before
    monkeypatch.setattr(presence, "FETCH_PRESENCE", 0)
    table.view()
    gevent.sleep(0.05)
    assert version(site, table) == before


def test_they_wait_during_a_pause(site, table):
    paused = table.do(table.host, "pause")
    table.view()
    rest(site, table)
    assert version(site, table) == paused
    table.do(table.host, "resume")
    rest(site, table)
    assert table.view()["turn"] == 0


def test_they_wait_after_an_undo_and_then_go_on(site, table, monkeypatch):
    table.view()
    rest(site, table)
    first = moves_by_computers(site.space.tables.now(table.id))[0]
    undone = table.do(table.host, "undo", to=first.version - 1)
    gevent.sleep(0.1)
    assert version(site, table) == undone
    monkeypatch.setattr(computers, "AFTER_UNDO_SECONDS", 0)
    site.restart()
    table.view()
    rest(site, table)
    assert table.view()["turn"] == 0


def test_they_stop_when_no_person_is_left(site, table):
    left = table.do(table.host, "retire", seat=0)
    assert table.view()["status"] == "playing"
    rest(site, table)
    assert version(site, table) == left


def test_one_takes_the_place_of_someone_who_leaves(site):
    table = site.api.open("al-masjid", names=("Léa", "Sam"), start=False, computer_pause=0)
    table.do(table.host, "start", first=1)
    table.do(table.host, "move_seat", seat=1, computer=True)
    table.view()
    rest(site, table)
    assert moves_by_computers(site.space.tables.now(table.id))
    assert table.send(table.tokens[1], "pause").status == 401


def test_a_move_meant_for_one_version_is_not_made_at_another(site, table):
    tables = site.space.tables
    then = tables.stored(table.id)
    move = computers.next_move(then)
    table.do(table.host, "restyle", seat=0, name="Zoé")
    with pytest.raises(computers.Refusal, match="already_answered"):
        tables.submit(table.id, *move, at=then.version)


def test_people_are_given_longer_to_read_a_question(site):
    table = against_computers(site.api, "monovide", computer_pause=60_000, answers="choices")
    table.do(table.host, "start", first=0)
    now = site.space.tables.now
    table.do(table.host, "roll", dice=[1, 3])
    assert now(table.id).state.prompt.awaits == "answer"
    assert computers.seconds_before_move(now(table.id)) == 180


def test_the_more_there_is_to_read_the_longer_it_waits():
    game = Masjid(2)
    game.land(0, ITIKAF)
    assert computers.seconds_before_move(game.table) == 2
    game.own(0, SKY[0])
    game.land(1, SKY[0])
    assert computers.seconds_before_move(game.table) == 4


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"game": "rummy", "computers": ["Bip"]}, (409, "no_computers")),
        ({"game": "al-masjid", "player": "Léa", "computers": ["B"] * 6}, (409, "table_full")),
        ({"game": "monovide", "player": " "}, (400, "name_missing")),
        ({"game": "monovide", "computers": [" "]}, (400, "name_missing")),
        ({"game": "monovide", "computers": ["B" * 41]}, (400, "text_too_long")),
    ],
)
def test_a_table_is_not_opened_for_a_company_that_cannot_sit_there(site, body, refusal):
    assert site.api.request("POST", "/tables", json=body).refusal == refusal
    assert site.space.catalogue.listings() == {}
