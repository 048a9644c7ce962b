"""No route gives an answer away. They are taken from the application, so a new one is covered."""

import dataclasses
from functools import cache

import gevent
import pytest
from msgspec.structs import replace

from tablee_events.record import write_record
from tablee_printables.orders import Order, print_game
from tablee_projections.answers import questions_in
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_server.simulation.table import SimulatedTable
from tablee_server.store.ids import FIRST_SPACE, new_table_id
from tests.support.api import ApiTable
from tests.support.classes import ApiClass, asking, numbered, play_on
from tests.support.pdf import Printed
from tests.support.records import AtOnce
from tests.support.routes import requests_for

QUIZZES = [game for game, rulebook in RULEBOOKS.items() if questions_in(rulebook.edition())]
#: Every answer here is this word, which a search cannot mistake for anything else.
SECRET = "Xyzzy"


@cache
def marked(game):
    ours = RULEBOOKS[game].edition()
    if game == "monovide":
        return replace(ours, questions=tuple(replace(q, answer=SECRET) for q in ours.questions[:4]))
    cards = tuple(replace(card, answer=SECRET) for card in ours.foi if card.answer)[:2]
    return replace(ours, foi=cards, destin=cards)


@cache
def finished(game, seed):
    """A game that ends just after an answer, which was taken back once."""
    whole = play(game, 2, seed, edition=marked(game))
    verdicts = ("monovide.answered", "al-masjid.judged")
    last = [entry for entry in whole.entries if entry.event.type in verdicts][1]
    sim = SimulatedTable(whole.rulebook, seed)
    sim.entries = whole.entries[: last.version - 1]
    sim.table, sim.now = sim.table.replaying(sim.entries), last.time
    sim.host("judge", correct=True)
    sim.host("undo")
    if sim.entries[-1].event.type == "monovide.question_awaited":  # Its answer was seen.
        sim.host("draw_question")
    sim.host("judge", correct=False)
    sim.host("end")
    return sim.entries


@cache
def typeset(order):
    return Printed(print_game(order)).text.encode()


class Legible(AtOnce):
    """Stands in for the workers, and gives the words of a PDF or a preview in place of it."""

    def run(self, function, *arguments, key=None):
        if isinstance(order := arguments[0], Order):
            # Boards and tokens are slow to set, and no card is on them.
            cards = {p.name for p in order.parts() if p.layout in ("deck", "booklet")}
            parts = tuple(sorted(cards.intersection(order.options.parts) - {"titles", "deeds"}))
            text = typeset(replace(order, options=replace(order.options, parts=parts)))
            return text if function is print_game else dict.fromkeys(order.options.parts, text)
        if function.__name__.startswith("print_"):
            return repr(arguments).encode()
        return function(*arguments)


class Server:
    """One with every kind of table that has ever held a game's answers."""

    def __init__(self, site, game):
        self.site, self.game, self.key = site, game, site.space.credentials.owner_key
        space = site.space
        self.old = site.api.open(game, ("Léa", "Sam"), start=False, cards="server")
        self.lobby = site.api.open(game, start=False)
        played = new_table_id(FIRST_SPACE)
        space.log.append(played, finished(game, "played"))
        record = write_record(finished(game, "imported"))
        self.tables = [
            self.old.id,
            self.lobby.id,
            played,
            site.api.request("POST", "/records", self.key, data=record).body["table"],
            space.archive.add_record(finished(game, "as format 1 kept it"), "demo"),
            site.browser().get(f"/demo/{game}").location.split("/")[2],
        ]
        self.old.do(self.old.host, "start")
        play_to_a_verdict(self.old, self.old.host)
        self.old.do(self.old.host, "end")
        self.classes = []

    def leaks(self, token, methods=("GET", "POST", "PUT", "DELETE")):
        """Where this browser finds an answer."""
        browser = self.site.browser()
        if token:
            browser.set_cookie("tablee_device", token)
        values = {
            "table_id": self.tables,
            "class_id": self.classes or ["1"],
            "game": [self.game],
            "edition_id": [self.game],
            "name": ["answers", "questions", "foi"],
            "account": ["bank"],
        }
        found = set()
        for endpoint, method, path in requests_for(self.site.app, values):
            for query in self._queries(path) if method in methods else ():
                answer = browser.open(path + query, method=method, json={"game": self.game})
                assert answer.status_code < 500, path
                if SECRET.encode() in answer.data:
                    found.add(endpoint)
        if any(SECRET in self._pushed(table_id, token) for table_id in self.tables):
            found.add("socket")
        return found

    def _queries(self, path):
        yield ""
        for table_id in self.tables:
            if path in (f"/t/{table_id}/replay", f"/api/v1/tables/{table_id}"):
                version = self.site.space.tables.now(table_id).version
                yield from (f"?at={max(version - back, 1)}" for back in (0, 1))
        if "/print/" in path:
            yield from (f"?part={part}" for part in ("answers", "foi"))

    def _pushed(self, table_id, token):
        sent, app = [], self.site.app
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(
                "tablee_server.web.realtime.pushes.Pusher._emit", lambda *a: sent.append(a[-1])
            )
            auths = ({"table": table_id, "token": who} for who in {token, None})
            sockets = [app.extensions["socketio"].test_client(app, auth=auth) for auth in auths]
            gevent.idle()
            for socket in sockets:
                if socket.is_connected():
                    socket.disconnect()
        return repr(sent)


def play_to_a_verdict(table, token):
    for _ in range(300):
        offers = table.view(token)["actions"]
        offer = next((one for one in offers if one["type"] == "judge"), None) or offers[0]
        table.do(token, kind := offer.pop("type"), **offer)
        if kind == "judge":
            return
    raise AssertionError("nobody was asked")


@pytest.fixture
def serving(site, monkeypatch):
    def serve(game):
        ours = marked(game)
        rulebook = dataclasses.replace(RULEBOOKS[game], edition=lambda: ours)
        monkeypatch.setitem(RULEBOOKS._parts, game, rulebook)
        jobs = site.space.jobs
        jobs.update(dict.fromkeys(jobs, Legible()))
        return Server(site, game)

    return serve


def test_the_games_with_answers_to_keep():
    assert QUIZZES == ["al-masjid", "monovide"]


@pytest.mark.slow
def test_no_route_gives_an_answer_to_anyone_but_the_owner_while_a_class_uses_it(site, serving):
    server = serving("monovide")
    begun = site.api.open("monovide", ("Zoé", "Tom"), cards="server", answers="spoken")
    play_to_a_verdict(begun, begun.host)
    room = ApiClass(site.api, server.key, numbered(4), tables=2, options={"answers": "spoken"})
    room.equip(1)
    room.do("start")
    play_to_a_verdict(earlier := room.table(1), room.devices[1])
    room.do("end", table=1)
    room.do("again", table=1)
    room.do("start", table=1)
    play_on(room.table(1), room.devices[1], until=asking)
    server.tables += [begun.id, earlier.id, *room.each("table")]
    server.classes.append(room.id)
    old = server.old
    for token in (None, room.devices[1], old.host, old.tokens[0], begun.host):
        assert server.leaks(token) == set()
    assert server.leaks(server.key, ["GET"]) >= {
        *(
            "tables.view",
            "tables.record",
            "replay.page",
            "history.history",
            "live.fragment",
            "socket",
        ),
        *("audits.page", "audits.pdf", "audits.findings", "monovide.page", "monovide.table"),
        *("printing.game_pdf", "printing.preview"),
    }


@pytest.mark.slow
@pytest.mark.parametrize("game", QUIZZES)
def test_no_route_gives_an_answer_to_a_player_or_a_stranger_during_a_game(site, serving, game):
    server = serving(game)
    on_cards = {"printing.game_pdf", "printing.preview"} if game == "al-masjid" else set()
    assert server.leaks(None, ["GET"]) >= {"tables.view", "tables.record", "socket", *on_cards}
    old = server.old
    table = ApiTable(site.api, old.post("/rematch", old.host).body["table"], old.host)
    table.do(table.host, "start")
    server.tables.append(table.id)
    for token in (None, old.host, old.tokens[0]):
        assert server.leaks(token) == set()
