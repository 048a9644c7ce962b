"""Every route and socket, tried with one space's real ids by the owner of another."""

from io import BytesIO
from itertools import product
from zipfile import ZipFile, is_zipfile

import gevent
import pytest

from tablee_server.store.ids import FIRST_SPACE
from tests.support.databases import CACHES, rows_of
from tests.support.records import AtOnce
from tests.support.routes import requests_for
from tests.support.tenants import Tenant, new_space, signed_in

#: With these, a caller would end the walk by destroying their own key or space.
LAST = {"spaces.erase", "spaces.change_key", "spaces.sign_browser_out", "space_pages.change_key"}


class Legible(AtOnce):
    """Stands in for the workers, and gives what a PDF or a picture would be made from."""

    def run(self, function, *arguments, key=None):
        if function.__name__ == "preview_game":
            return {}
        if function.__name__.startswith(("print_", "preview_strip", "write_document")):
            return repr(arguments).encode()
        return function(*arguments)


def unpacked(content):
    if not is_zipfile(BytesIO(content)):
        return content
    with ZipFile(BytesIO(content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


class Walk:
    def __init__(self, site, victim, space_id, own=None):
        """With `own`, the walker's things are also given the victim's ids to work on."""
        self.site, self.victim = site, victim
        site.server.jobs.update(dict.fromkeys(site.server.jobs, Legible()))
        self.theirs = victim.tables
        tenants = [victim, *([own] if own else [])]
        self.values = {
            "table_id": [*self.theirs, *([own.lobby(game="monovide").id] if own else [])],
            "deleted_id": self.theirs,
            "class_id": [tenant.room.id for tenant in tenants],
            "edition_id": [victim.edition],
            "player": [victim.player, *([own.player] if own else [])],
            "result": [victim.result],
            "space_id": [space_id],
            "game": ["monovide"],
            "account": ["bank"],
            "name": ["answers"],
        }
        self.query = {"table": victim.pad.id, "edition": victim.edition, "also": self.theirs[0]}
        self.bodies = [
            {},
            {"table": victim.pad.id},
            {"name": victim.shown.lower()},
            {"edition": victim.edition},
            {"game": "monovide", "edition": victim.edition},
            {"names": "Ana\nBob", "game": "monovide", "edition": victim.edition},
            {"type": "choose_edition", "edition": victim.edition},
            {"type": "pause", "id": "walk"},
            {"into": victim.player},
            {"result": victim.result, "to": "Zoé"},
            {"guests_may_open": True},
        ]

    def answers(self, key, methods, skipped=LAST):
        program = self.site.app.test_client(use_cookies=False)
        program.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
        browser = signed_in(self.site, key)
        ways = [(program, self.query), (browser, self.query), (browser, {})]
        for endpoint, method, path in requests_for(self.site.app, self.values):
            if method in methods and endpoint not in skipped:
                bodies = [None] if method == "GET" else self.bodies
                for (client, query), body in product(ways, bodies):
                    answer = client.open(path, method=method, query_string=query, json=body)
                    assert answer.status_code < 500, path
                    yield endpoint, path, answer

    def leaks(self, key, methods=("GET", "POST", "PUT", "PATCH", "DELETE"), skipped=LAST):
        """Whoever has the link of a table outside a class may watch it, as on any server."""
        found, watched = set(), [one for one in self.theirs if not one.startswith("class-")]
        for endpoint, path, answer in self.answers(key, methods, skipped):
            text = unpacked(answer.data).decode(errors="replace")
            by_link = endpoint.split(".")[0] != "archive" and any(one in path for one in watched)
            if self.victim.word in text or (self.victim.shown in text and not by_link):
                found.add(endpoint)
        return found

    def sockets(self, key, monkeypatch):
        """What is pushed, and how many commands are accepted."""
        sent, accepted, app = [], 0, self.site.app
        emit = "tablee_server.web.realtime.pushes.Pusher._emit"
        monkeypatch.setattr(emit, lambda *arguments: sent.append(arguments[-1]))
        browser = signed_in(self.site, key)
        for table_id, token, page in product(self.theirs, [key, None], [None, "play", "screen"]):
            socket = app.extensions["socketio"].test_client(
                app,
                auth={"table": table_id, "token": token, "page": page},
                headers={"Origin": "http://localhost"},
                flask_test_client=browser,
            )
            gevent.idle()
            if socket.is_connected():
                answer = socket.emit("command", {"type": "pause", "id": "socket"}, callback=True)
                accepted += "version" in answer
                socket.disconnect()
        return repr(sent), accepted


def lost(before, place):
    """The rows that have changed or gone."""
    after = rows_of(place)
    return {name: gone for name in before.keys() - CACHES if (gone := before[name] - after[name])}


def new_events(before, place, table_ids):
    added = rows_of(place)["stored_events"] - before["stored_events"]
    return [row for row in added if row[0] in table_ids]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "walker"),
    [("sqlite", "another space"), ("postgres", "another space"), ("sqlite", "the operator")],
    indirect=["place"],
)
def test_nothing_of_a_space_is_read_or_changed_from_another(sites, place, walker, monkeypatch):
    home, away = sites
    first = FIRST_SPACE, home.space.credentials.owner_key
    if walker == "the operator":
        (space_id, key), own_key = new_space(home), first[1]
        skipped = LAST | {
            "spaces.change_key_of",
            "spaces.erase_other",
            "space_pages.change_key_of",
            "machine.back_up",
        }
    else:
        (space_id, key), skipped = first, LAST
    victim = Tenant(home, key, "Xyzzy")
    rows_of_victim = {
        name: {row for row in rows if name != "regulars" or row[-1] == space_id}
        for name, rows in rows_of(place).items()
    }
    if walker != "the operator":
        _, own_key = new_space(home)
    walk = Walk(away, victim, space_id, Tenant(away, own_key, "Plugh"))

    assert walk.leaks(own_key, skipped=skipped) == set()
    pushed, accepted = walk.sockets(own_key, monkeypatch)
    assert (victim.shown in pushed, victim.word in pushed, accepted) == (True, False, 0)
    assert away.api.request("DELETE", "/space", own_key).status == 200
    assert lost(rows_of_victim, place) == {}
    assert new_events(rows_of_victim, place, victim.tables) == []
    assert victim.wins()["Xyzzy"] == (1, 1)


@pytest.mark.slow
def test_the_same_walk_by_the_owner_finds_everything_and_changes_it(hosted, monkeypatch):
    space_id, key = new_space(hosted)
    victim = Tenant(hosted, key, "Xyzzy")
    walk, before = Walk(hosted, victim, space_id), rows_of(hosted.data)
    pushed, accepted = walk.sockets(key, monkeypatch)
    assert (victim.word in pushed, accepted > 0) == (True, True)
    assert new_events(before, hosted.data, victim.tables)
    resources = {endpoint.split(".")[0] for endpoint in walk.leaks(key, ["GET"])}
    assert resources >= {"home", "archive", "classes", "editions", "players", "history", "moving"}
    walk.leaks(key, ["DELETE"])
    assert lost(before, hosted.data).keys() >= {"stored_events", "classes", "editions", "regulars"}
