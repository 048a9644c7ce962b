"""Shared files name no game, and no game needs another's."""

import re
from pathlib import Path

import pytest

from tablee_server.registry import BOXES, GAMES, LAYOUTS, LESSONS, RULEBOOKS
from tablee_templates.folders import GAME_FOLDERS, SHARED, locate
from tablee_templates.messages import messages_in

ROOT = Path(__file__).parents[1]
PACKAGES = ("events", "projections", "printables", "server", "templates")
#: By game, the name of its folder or its module in each package.
FOLDERS = {game: game.replace("-", "_") for game in GAMES}
#: Every game with money has an account called "bank", so only paths and imports name that game.
PATTERNS = {game: rf"(?<![a-z]){game.replace('-', '.?')}(?![a-z])" for game in GAMES} | {
    "bank": r"(tablee_\w+|games)\.bank\b|[\"'/]bank/|game\s*(==|!=|===|=)\s*[\"']bank\b"
}


def owner_of(path):
    names = {*path.relative_to(ROOT).parent.parts, path.stem}
    return next((game for game, folder in FOLDERS.items() if folder in names), None)


def sources(owner, suffixes=(".py", ".html", ".css", ".js")):
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    return [path for path in paths if path.suffix in suffixes and owner_of(path) == owner]


def games_named(text):
    return {game for game, pattern in PATTERNS.items() if re.search(pattern, text, re.IGNORECASE)}


def keys_of(*folders):
    return {key for folder in folders for key, _ in messages_in(folder)}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("from tablee_projections.al_masjid.state import AlMasjid", {"al-masjid"}),
        ('{% if classroom.game == "monovide" %}', {"monovide"}),
        ("/** In 7 familles, as in WAMA. */", {"familles", "wama"}),
        ('[data-game="bank"] {', {"bank"}),
        ('BANK = "bank"', set()),
    ],
)
def test_a_game_s_name_is_seen_however_it_is_written(text, named):
    assert games_named(text) == named


def test_no_shared_file_names_a_game():
    shared = sources(None)
    assert len(shared) > 200
    named = {path: games_named(path.read_text("utf-8")) for path in shared}
    assert {str(path.relative_to(ROOT)): games for path, games in named.items() if games} == {}


def test_no_shared_message_is_filed_under_a_game():
    """Payments are stored as `bank.paid` in every game, and are worded under that name."""
    games = GAMES.keys() - {"bank"}
    assert [key for key in keys_of(SHARED) if games & {*key.split(".")}] == []


@pytest.mark.parametrize("owner", [None, *GAMES])
def test_no_message_that_a_file_names_is_another_game_s(owner):
    own = keys_of(SHARED, GAME_FOLDERS.get(owner, SHARED))
    text = "".join(path.read_text("utf-8") for path in sources(owner, (".py", ".html")))
    # An event's name is the key of its sentence, which only a game that emits it needs.
    named = re.findall(r'(?<!@named\()"([\w.-]+)"', text)
    refused = re.findall(r'(?:Refusal|Malformed|Forbidden|Missing)\(\s*"(\w+)"', text)
    used = {*named, *(f"refusal.{code}" for code in refused)}
    assert used & keys_of(*GAME_FOLDERS.values()) - own == set()


def test_the_events_of_every_table_are_worded_by_shared_messages():
    text = (ROOT / "events/tablee_events/table.py").read_text("utf-8")
    assert {*re.findall(r'@named\("(.+?)"', text)} & keys_of(*GAME_FOLDERS.values()) == set()


@pytest.mark.parametrize("game", BOXES)
def test_a_box_is_worded_without_any_other_game(game):
    box, edition = BOXES[game], RULEBOOKS[game].edition()
    choices = box.choices(edition)
    asked = [[], *([f"{one.name}={pick.value}"] for one in choices for pick in one.picks[:3])]
    parts = [part for choose in asked for part in box.chosen_parts(edition, choose)]
    needed = {
        *(f"print.choice.{choice.name}" for choice in choices),
        *(f"print.part.{part.name}" for part in parts),
        *(f"print.piece.{kind}" for part in parts for kind, _ in part.counts),
        *(f"print.named.{face.name[0]}" for face in box.faces(edition)),
        *(f"editor.about.{game}.{table.key}" for table in LAYOUTS[game].tables),
    }
    assert needed - keys_of(SHARED, GAME_FOLDERS[game]) == set()


@pytest.mark.parametrize("game", LESSONS)
def test_a_class_s_game_brings_its_own_words_and_tally_sheet(game):
    names = ["register_hint", "unit", "sheet_hint", *(["tie"] * bool(LESSONS[game].most_families))]
    assert {f"{game}.class.{name}" for name in names} <= keys_of(GAME_FOLDERS[game])
    assert locate("print", f"{game}/tally.html").is_file()
