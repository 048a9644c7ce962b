"""A class outlives its game's being uninstalled."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import pytest

from tablee_projections.classes.steps import Sending
from tablee_server import registry
from tablee_server.store.classes import Work
from tablee_server.store.credentials import Caller
from tablee_templates.folders import GAME_FOLDERS
from tests.support.classes import days_ago, numbered

PAGES = (
    *("", "/codes", "/setup", "/report", "/qr/1.svg", "/sheets/1", "/sheets/new?table=1"),
    *("/codes.pdf", "/tally.pdf", "/report.pdf", "/report.csv", "/report.xlsx"),
)


@contextmanager
def restarted_without(site, game):
    parts = (registry.RULEBOOKS, registry.LAYOUTS, registry.BOXES, registry.LESSONS)
    with ExitStack() as stack:
        for by_game in (registry.GAMES, GAME_FOLDERS, *(one._parts for one in parts)):
            del stack.enter_context(patch.dict(by_game))[game]
        site.restart()
        site.space.classes.recover()
        yield


@pytest.fixture
def uninstall(site):
    with ExitStack() as stack:
        yield lambda game: stack.enter_context(restarted_without(site, game))


@pytest.fixture
def quiz(make):
    room = make(numbered(8), name="Sixième", game="monovide")
    room.do("tally", table=1, day=days_ago(1), missed={"0": "7"})
    room.do("start")
    return room


def owners_page(site, path):
    key = site.space.credentials.owner_key
    status, content = site.api.call("GET", path, headers={"Authorization": f"Bearer {key}"})
    assert status == 200
    return content.decode()


def test_its_own_pages_and_commands_say_why(site, quiz, make, uninstall):
    other = make(numbered(6), game="familles")
    uninstall("monovide")
    for path in PAGES:
        status, content = quiz.get(path)
        assert (status, "n’est pas installé" in content.decode()) == (409, True), path
    for answer in (quiz.view, quiz.report, quiz.send("rename", name="Autre").body):
        assert answer["error"] == "game_not_installed"
    other.do("start")
    assert all(other.page(path) for path in PAGES[:4])
    assert make(numbered(6)).view["game"] == "familles"


def test_it_is_listed_and_can_be_deleted_with_its_tables(site, quiz, uninstall):
    tables = quiz.each("table")
    uninstall("monovide")
    for path in ("/", "/classes"):
        page = owners_page(site, path)
        assert "Sixième" in page
        assert f'data-to="/api/v1/classes/{quiz.id}" data-method="DELETE"' in page
    assert site.api.request("DELETE", f"/classes/{quiz.id}", quiz.key).status == 200
    assert quiz.view["error"] == "unknown_class"
    assert not any(map(site.space.log.version, tables))


def test_work_that_was_cut_short_waits_for_the_game(site, quiz):
    pause = Sending(quiz.each("table")[0], {"type": "pause"})
    store = site.space.class_store
    store.save(store.find(quiz.id), Work(Caller(None, True), [pause]))
    with restarted_without(site, "monovide"):
        assert site.space.class_store.unfinished(quiz.id)
    site.restart()
    site.space.classes.recover()
    assert quiz.each("status") == ["paused", "playing"]


def test_a_class_that_has_moved_on_to_another_game_keeps_its_marks(quiz, uninstall):
    quiz.do("choose_game", game="familles")
    uninstall("monovide")
    assert quiz.each("status") == ["lost", "lost"]
    assert (quiz.report["asked"], quiz.report["lost"]) == (1, 2)
    assert all(quiz.page(path) for path in (*PAGES[:4], "/sheets/new?table=1", "/report.csv"))
    assert quiz.send("tally", sheet=1, missed={"0": "8"}).body["error"] == "game_not_installed"
    quiz.do("again")
    quiz.do("start")


@pytest.mark.parametrize("game", ["chess", "rummy", "", 3])
def test_a_game_that_no_class_can_play_is_an_invalid_field(site, quiz, game):
    answers = (
        site.api.request("POST", "/classes", quiz.key, json={"names": numbered(6), "game": game}),
        quiz.send("choose_game", game=game),
        quiz.send("tally", table=1, day=days_ago(1), game=game, winners=[0]),
    )
    assert {(one.status, one.body["error"]) for one in answers} == {(400, "field_invalid")}
