"""Checks on a game's words and screens, made by showing it."""

import inspect
import re
from collections import Counter
from contextlib import closing
from fnmatch import filter as matching
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tablee_projections.history import tell
from tablee_projections.moves import with_hindsight
from tablee_server.app.addresses import Addresses
from tablee_server.app.facts import facts_of
from tablee_server.app.room import Watcher
from tablee_server.app.server import Server
from tablee_server.conformance import Nonconformity, require
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.table import SimulatedTable
from tablee_server.store.credentials import Caller
from tablee_server.views.translators import translator_for
from tablee_server.web.application import create_app
from tablee_server.web.live.pages import LivePages
from tablee_templates.assets import find_asset, find_picture
from tablee_templates.folders import GAME_FOLDERS, SHARED
from tablee_templates.messages import LANGUAGES, messages, messages_in
from tablee_templates.rules import has_rules, outline_of
from tablee_templates.tips import tips_of

_VIEWERS = (("host", "board"), ("phone-0", "play"), ("phone-1", "play"), (None, "screen"))
_MOMENTS = 12
_INLINE = re.compile(r"<style|<script|\s(style|onclick)=")


def check_messages(game: str) -> None:
    own = messages_in(GAME_FOLDERS[game])
    keys = Counter(key for one in (SHARED, *GAME_FOLDERS.values()) for key, _ in messages_in(one))
    for key, texts in own:
        require(keys[key] == 1, f"the message {key} is defined twice, perhaps by Tablée itself")
        require(texts.keys() >= set(LANGUAGES), f"the message {key} needs each of {LANGUAGES}")
    for tip in tips_of(game):
        for key in tip.on:
            require(matching(keys, key), f"{tip.key} explains {key}, which is no message")
    folders = {Path(inspect.getfile(command)).parent for command in RULEBOOKS[game].commands}
    source = "".join(file.read_text("utf-8") for one in folders for file in one.glob("*.py"))
    for code in re.findall(r'Refusal\(\s*"([^"]+)"', source):
        require(f"refusal.{code}" in messages(LANGUAGES[0]), f"there is no message refusal.{code}")


def check_rules(game: str) -> None:
    """A slip in an outline would otherwise drop a rule or a link without a sign."""
    outline, words = outline_of(game), messages(LANGUAGES[0])
    rules = [*outline.introduction.items(), *outline.rules]
    facts = {"paper", *facts_of(RULEBOOKS[game], {}, 0)}
    for name, count in Counter([*outline.sections, *(name for name, _ in rules)]).items():
        require(count == 1, f"rules.toml has {name} twice")
        key = f"{game}.rules.{name}"
        require(key in words or f"rules.{name}" in words, f"there is no message {key}")
    for name, rule in rules:
        require(not rule.picture or find_picture(rule.picture), f"{name} has no such picture")
        for fact in rule.when:
            require(fact in facts, f"the rule {name} depends on {fact}, which is not a fact")
        for code in rule.explains:
            require(f"refusal.{code}" in words, f"there is no message refusal.{code}")


def check_history(sim: SimulatedTable) -> None:
    for language, move in product(LANGUAGES, with_hindsight(sim.entries)):
        say = translator_for(language, sim.table)
        for phrase in tell(move, sim.state).phrases:
            try:
                require(say(phrase.key, **phrase.values), f"the message {phrase.key} is empty")
            except KeyError as lacking:
                raise Nonconformity(f"{phrase} cannot be told: {lacking}") from lacking


def check_pages(sim: SimulatedTable) -> None:
    """Show a finished game at several moments, to everyone, on a server that listens nowhere."""
    ends = [move.end for move in with_hindsight(sim.entries)]
    moments = sorted({*ends[:_MOMENTS], *ends[:: len(ends) // _MOMENTS + 1], ends[-1]})
    with TemporaryDirectory() as folder:
        server = Server(Path(folder), Addresses("127.0.0.1", 0))
        space, table_id = server.first, server.first.tables.new_id()
        with closing(server.database):
            for start, end in zip([0, *moments], moments, strict=False):
                space.log.append(table_id, sim.entries[start:end])
                space.tables.forget(table_id)
                for (device, page), language in product(_VIEWERS, LANGUAGES):
                    watcher = Watcher(None, language, "http://localhost", page)
                    shown = LivePages(space, table_id).page(watcher, Caller(device))
                    html = "".join(shown.pieces())
                    for sheet in re.findall(r'/sheets/([\w-]+)"', html):
                        html += shown.sheet(sheet)
                    require(not _INLINE.search(html), "a page has an inline style or script")
            _visit(server, table_id)


def _visit(server: Server, table_id: str) -> None:
    space = server.first
    (app := create_app(server)).testing = True
    owner = {"Authorization": f"Bearer {space.credentials.owner_key}"}
    rules = ["/rules"] if has_rules(space.tables.now(table_id).game) else []
    of_table = (f"/t/{table_id}{page}" for page in ("", "/history", "/replay", *rules))
    for path in ("/", "/archive", *of_table):
        page = app.test_client().get(path, headers=owner)
        require(page.status_code == 200, f"{path} answers {page.status}")
        for name in re.findall(r'"/static/([^"]+)"', page.text):
            require(name == "css/palettes.css" or find_asset(name), f"there is no /static/{name}")
