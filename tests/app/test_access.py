"""One module says who may do what, and templates cannot go round it."""

import re
from pathlib import Path

import msgspec

import tablee_server
from tablee_server.app.room import Watcher
from tablee_server.store.credentials import Caller
from tablee_server.web.live.pages import LivePages

SERVER = Path(tablee_server.__file__).parent


def test_outside_the_rules_only_access_forbids_anything():
    forbidding = {
        file.relative_to(SERVER).as_posix()
        for file in SERVER.rglob("*.py")
        if {"engine", "rules"}.isdisjoint(file.parts)
        and re.search(r'(?<!class )Forbidden\((?!"other_site")', file.read_text("utf-8"))
    }
    assert forbidding == {"app/access.py"}


def test_what_is_around_a_table_reaches_its_page_as_plain_data(site):
    table = site.api.open("monovide", start=False)
    table.post("/requests", name="Léa")
    owner = Watcher(site.space.credentials.owner_key, "fr", "http://localhost", "play")
    values = LivePages(site.space, table.id).page(owner, Caller(owner=True)).values
    around = msgspec.to_builtins(values["ctx"])
    assert (around["code"], list(around["namesakes"].values())) == (table.code, [0])
    assert msgspec.to_builtins(values["edition"])["questions"]
