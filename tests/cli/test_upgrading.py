"""A data folder that the last release made and used, opened by today's server."""

import re
import subprocess

import pytest
import requests

from tests.format1.test_format1 import as_then
from tests.support import release
from tests.support.api import Api, ApiTable
from tests.support.classes import ApiClass
from tests.support.databases import FORMAT_1
from tests.support.server import Server

RELEASE = "b24c971"
GAMES = ("al-masjid", "monovide", "familles", "rummy", "wama")


@pytest.fixture
def old(tmp_path):
    try:
        release.unpack(RELEASE, tmp_path / "release")
    except subprocess.CalledProcessError:
        pytest.skip(f"this clone does not have commit {RELEASE}")
    return release.server(tmp_path / "release", tmp_path / "data")


def browser(server, path):
    session = requests.Session()
    session.headers["Origin"] = server.url
    assert session.get(server.url + path).status_code == 200
    return session


def illustrated(api, key):
    """Gives an edition's id and its pictures."""
    files = {"file": ("mine.zip", (FORMAT_1 / "editions" / "familles.zip").read_bytes())}
    tables = api.request("POST", "/drafts/familles/read", key, files=files).body["tables"]
    body = {"game": "familles", "name": "En images", "tables": tables}
    saved = api.request("POST", "/editions", key, json=body)
    return saved.body["id"], set(re.findall("[0-9a-f]{64}", str(tables)))


def move(table):
    """The first that anyone is offered."""
    for token in table.tokens:
        for offer in table.view(token)["actions"]:
            if table.send(token, offer.pop("type"), **offer).status == 200:
                return True
    return False


@pytest.mark.slow
def test_it_opens_whole_and_its_games_go_on(old):
    with old:  # It ends by being killed, so its write-ahead log is still there.
        api, key = Api(old.call), old.key
        edition, pictures = illustrated(api, key)
        tables = [api.open(game) for game in GAMES]
        moved = [move(table) for table in tables]
        bank = api.open(start=False)
        owner, phone = browser(old, f"/?key={key}"), browser(old, f"/t/{bank.id}")
        at_bank = f"{old.url}/api/v1/tables/{bank.id}"
        seat = phone.post(f"{at_bank}/seats", json={"name": "Zoé"}).json()["seat"]
        bank.do(bank.host, "start")
        room = ApiClass(api, key, game="familles", edition=edition)
        room.equip(1)
        room.do("start")
        room.do("pause")
        paths = ["/editions", f"/editions/{edition}", f"/classes/{room.id}/report"]
        paths += [f"/tables/{one}" for one in (bank.id, *room.each("table"))]
        paths += [f"/tables/{table.id}" for table in tables]
        seen = {path: api.request("GET", path, key).body for path in paths}
        drawn = {code: old.call("GET", f"/pictures/{code}") for code in pictures}

    new = Server(old.data)
    new.port = old.port
    with new:
        for path, then in seen.items():
            assert as_then(api.request("GET", path, key).body, then) == then, path
        assert {code: new.call("GET", f"/pictures/{code}") for code in pictures} == drawn != {}
        assert f"/classes/{room.id}" in owner.get(new.url).text
        assert f"/t/{bank.id}" in phone.get(new.url).text
        payment = {"id": "new", "type": "pay", "from": f"seat:{seat}", "to": "pot", "amount": 7}
        assert phone.post(f"{at_bank}/commands", json=payment).status_code == 200
        assert bank.balances["pot"] == 7
        assert moved == [move(table) for table in tables] == [True] * len(GAMES)
        assert room.each("status")[0] == "paused"
        room.do("resume")
        pupils = ApiTable(api, room.table(1).id, None)
        assert pupils.view(room.devices[1])["status"] == "playing"
    assert [file.name for file in (old.data / "backups").glob("upgrade*")] != []
