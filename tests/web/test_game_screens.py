"""Every screen of every game, for each role and in each language.

The messages are blanked out here, so any word left on a page that is not the table's own or its
edition's was written into a template, and would never be translated. The same pages check that
each reused piece names all that it reads.
"""

import json
import re
from functools import cache
from html.parser import HTMLParser

import msgspec
import pytest

from tablee_events.table import DeviceAssigned, Paused
from tablee_server.games.bank.landlords import BOARD
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_server.simulation.table import NAMES
from tablee_server.web.live.context import PageContext
from tablee_templates.messages import LANGUAGES, messages
from tests.support.records import owner_of, without_workers
from tests.support.showroom import Showroom
from tests.support.simulated import varied_games
from tests.support.stored import store

#: Words of two letters or more. Hashes, codes and addresses are not words.
WORD = re.compile(r"(?<![\w./])[^\W\d_]{2,}(?![\w/]|\.\w)")
#: What no message holds: names that no language changes, and the "and" of a list.
UNIVERSAL = {"tablée", "joker", "salutatio", "skyjo", "yams", "belote", "tarot", "wonders"}
AND = {"fr": "et", "en": "and"}
#: A device that plays for every seat is not shown what only makes sense on a phone of one's own.
_OWN = {"answer", "place_support", "request", "tell_secret", "lay_descendant"}
LEFT_TO_PHONES = {"host": _OWN, "tablet": _OWN | {"retire"}}
#: A call is shown only where help is needed, and the ways to end come when their sheet opens.
NOT_ON_THE_PAGE = {"call", "end"}


class Page(HTMLParser):
    """The words that a page shows or speaks, and the commands that it can send."""

    def __init__(self, html):
        super().__init__()
        self.words, self.commands, self._unread = set(), set(), None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag in ("script", "style") or ("translate", "no") in attributes:
            self._unread = tag
        for name, value in attributes:
            if name in ("aria-label", "alt", "title", "placeholder", "label"):
                self.handle_data(value)
            elif name == "data-send":
                self.commands.add(json.loads(value).get("type"))

    def handle_endtag(self, tag):
        if tag == self._unread:
            self._unread = None

    def handle_data(self, data):
        if not self._unread:
            self.words.update(WORD.findall(data.lower()))


@cache
def blanked(language):
    """Each message keeps its values, and loses its own words."""

    def blank(part):
        return re.sub(r":[^:]*\|.*}", ":·|·}", part[0]) if part[0][0] == "{" else "·"

    return {k: re.sub(r"{.*?}|[^{]+", blank, text) for k, text in messages(language).items()}


@cache
def own_words(game):
    edition = msgspec.json.encode(BOARD if game == "bank" else RULEBOOKS[game].edition()).decode()
    values = re.sub(r'"\w+":', " ", edition)
    return set(re.findall(r"[^\W\d_]+", " ".join([values, *NAMES]).lower()))


def untranslated(page, game, language):
    return " ".join(sorted(page.words - own_words(game) - UNIVERSAL - {AND[language]}))


@pytest.fixture(autouse=True)
def _blank_messages(monkeypatch):
    monkeypatch.setattr("tablee_templates.translator.messages", blanked)
    monkeypatch.setattr(PageContext, "code", "12345")


def prompt_of(table, field):
    return getattr(getattr(table.state, "prompt", None), field, None)


def situations(game):
    """A table for each thing that a game may wait for or have just seen, and a paused one."""
    found = {}

    def note(sim):
        table = sim.table
        awaits = prompt_of(table, "awaits")
        seated = len(table.roster.seats) >= sim.rulebook.players[0]
        last = table.moves[-1].events[0].type
        found.setdefault((str(sim.options), table.status, seated, awaits, last), table)
        if table.status == "playing":
            found[str(sim.options), "paused"] = table.after(Paused())

    assert all(sim.finished for sim in varied_games(game, note))
    return found.values()


@pytest.mark.parametrize("game", RULEBOOKS)
def test_each_role_sees_each_moment_in_its_language_with_a_button_for_each_move(game, site):
    showroom, shown, faults = Showroom(site), set(), {}
    for table in situations(game):
        table = table.after(DeviceAssigned("tablet", "shared"))
        # Whoever plays, whoever is awaited, and someone who only watches.
        seats = {table.turn, prompt_of(table, "seat"), 0, 1}
        computers = table.roster.computers
        phones = [s.device for s in table.roster.seats if s.number in seats - {*computers}]
        for device in ("host", "tablet", "tv", "stranger", *phones):
            for language in LANGUAGES:
                one = showroom.show(table, device, language)
                view = one.values["view"]
                # No page plays for a computer.
                actions = (one for one in view.actions if one.get("seat") not in computers)
                offered = frozenset(action["type"] for action in actions) - NOT_ON_THE_PAGE
                awaits = prompt_of(table, "awaits")
                role, log = device.partition("-")[0], view.options.get("log")
                screen = (role, view.status, awaits, offered - {"undo"}, log, language)
                if screen in shown:
                    break
                shown.add(screen)
                page = Page(one.with_sheets())
                missing = offered - page.commands - LEFT_TO_PHONES.get(role, set())
                for fault in (*untranslated(page, game, language).split(), *missing):
                    faults.setdefault(fault, screen)
    assert faults == {}
    assert {screen[1] for screen in shown} == {"lobby", "playing", "paused", "finished"}


@pytest.mark.parametrize("game", RULEBOOKS)
def test_the_pages_around_a_finished_game_are_translated(game, site):
    table_id, owner = (
        store(site.data, play(game, 3, "screens/0").entries),
        owner_of(without_workers(site)),
    )
    pages = ["", "/screen", "/history", "/replay", "/audit"]
    pages += ["/payments", "/statement/seat:0"] if RULEBOOKS[game].has_bank else []
    for language in LANGUAGES:
        for path in (f"/t/{table_id}{page}" for page in pages):
            answer = owner.get(path, headers={"Accept-Language": language})
            assert answer.status_code == 200, path
            assert f'<html lang="{language}"' in answer.text
            assert untranslated(Page(answer.text), game, language) == "", path


def test_a_word_written_into_a_template_would_be_seen():
    page = Page('<p title="Shuffle">Léa · Horus <b>Mélanger</b> 3f9ab salon.test</p>')
    assert untranslated(page, "familles", "en") == "mélanger shuffle"


def test_no_sentence_is_the_same_in_both_languages():
    def sentences(language):
        texts = ((key, re.sub(r"{.*?}", "", text)) for key, text in messages(language).items())
        return {(key, *words) for key, text in texts if len(words := WORD.findall(text)) > 3}

    assert {key for key, *_ in sentences("fr") & sentences("en")} <= {
        "al-masjid.word.itikaf.forms",
        "format.day",
        "print.wama.motto",
    }
