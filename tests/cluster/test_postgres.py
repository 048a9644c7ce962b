"""The whole store on PostgreSQL, with two applications in this process."""

import psycopg
import pytest
from click.testing import CliRunner

from tablee_projections.table import Table
from tablee_server.app.room import Room
from tablee_server.cli import main
from tablee_server.cluster.changes import Changed, Changes
from tablee_server.errors import Refusal, Unavailable
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_server.store.log import Conflict
from tablee_server.store.snapshots import Snapshots
from tests.support.api import ApiTable
from tests.support.classes import ApiClass
from tests.support.databases import rows_of
from tests.support.loop import eventually
from tests.support.site import Site


@pytest.fixture
def sites(database):
    sites = Site(database), Site(database)
    yield sites
    for site in sites:
        site.database.close()


def test_each_server_judges_against_what_the_other_stored(sites):
    table = sites[0].api.open()
    same = ApiTable(sites[1].api, table.id, table.host)
    assert same.pay(table.tokens[0], "seat:0", "pot", 2000).refusal == (409, "overdraft")
    first = table.pay(table.host, "bank", "seat:0", 500, id="once")
    assert same.pay(table.host, "bank", "seat:0", 500, id="once") == first
    assert same.pay(table.tokens[0], "seat:0", "pot", 2000).status == 200
    assert table.view(table.host) == same.view(table.host)
    table.do(table.host, "end")
    assert len({one.post("/rematch", table.host).body["table"] for one in (table, same)}) == 1
    assert sites[1].server.table_coded(table.code) == table.id


def test_editions_pictures_settings_and_snapshots_are_shared(sites):
    one, other = (site.space for site in sites)
    edition = RULEBOOKS["monovide"].edition()
    saved = one.editions.save("monovide", "Sixième B", edition)
    saved = other.editions.save("monovide", "Sixième C", edition, saved.id, seen=1)
    one.editions.give("t", saved)
    assert other.editions.listed() == [other.editions.given("t")] == [saved]
    assert (saved.revision, one.editions.content(saved)) == (2, edition)
    [picture] = one.pictures.add([b"\x00\xff"])
    one.editions.delete(saved.id)
    assert (other.pictures.get(picture), other.editions.listed("monovide")) == (b"\x00\xff", [])
    one.directory.let_guests_open(False)
    assert sites[1].api.request("POST", "/tables", json={"game": "bank"}).status == 403
    sim = play("al-masjid", 2, "shared")
    one.log.append("t", sim.entries)
    Snapshots(sites[0].database, one.log).consider("t", Table(), sim.table)
    assert Snapshots(sites[1].database, other.log).latest("t") == sim.table


def test_a_table_deleted_at_one_server_is_gone_from_the_other_and_from_every_row(sites, database):
    one, other = (site.space for site in sites)
    table, spared = sites[0].api.open(names=("Zéphyrine",)), sites[0].api.open()
    changes, entries = Changes(sites[1].server, lambda news: None), other.log.read(table.id)
    assert other.tables.now(table.id)
    assert list(other.catalogue.listings()) == [spared.id, table.id]
    assert "phyrine" in repr(rows_of(database))
    one.archive.delete(table.id)
    changes.poll()
    assert other.tables.live.get(table.id) is None
    assert list(other.catalogue.listings()) == [spared.id]
    with pytest.raises(Conflict):
        other.log.append(table.id, entries[1:])
    assert "phyrine" not in repr(rows_of(database))
    assert repr(rows_of(database)).count(table.id) == 1
    assert ApiTable(sites[1].api, table.id, None).get().status == 404


def test_a_class_is_run_from_both_servers_and_deleted_from_every_row(sites, database):
    one, other = (site.space.class_store for site in sites)
    room = ApiClass(sites[0].api, sites[0].space.credentials.owner_key)
    stale, codes = one.find(room.id), room.each("code")
    room.api = sites[1].api
    room.do("start")
    assert (set(room.each("status")), room.each("code")) == ({"playing"}, codes)
    with pytest.raises(Refusal, match="class_changed"):
        one.save(stale)
    assert one.listed() == [other.find(room.id)]
    assert "Aminata" in repr(rows_of(database))

    assert sites[0].api.request("DELETE", f"/classes/{room.id}", room.key).status == 200
    assert other.listed() == []
    assert "Aminata" not in repr(rows_of(database))
    assert not any(map(sites[1].server.table_coded, codes))


def test_news_is_passed_on_once_and_forgotten_even_if_it_comes_after_the_poll(sites):
    space, announced = sites[1].space, []
    changes, table = Changes(sites[1].server, lambda news: None), sites[0].api.open()
    space.presence.rooms[table.id] = Room()
    space.tables.listeners.append(announced.append)
    news = Changed(table.id, table.view()["version"])
    changes.hear(news)
    changes.poll()
    assert announced == [table.id]
    changes.hear(news)
    changes.poll()
    assert changes._told == {}


@pytest.mark.slow
def test_a_database_that_is_locked_or_away_is_named_and_play_resumes(sites, postgres, database):
    table = sites[0].api.open()
    with psycopg.connect(database) as other_program:
        other_program.execute("LOCK TABLE stored_events IN EXCLUSIVE MODE")
        assert table.pay(table.host, "bank", "pot", 5).refusal == (503, "database_locked")
    assert eventually(lambda: table.pay(table.host, "pot", "bank", 5).status != 503)
    postgres.stop()
    try:
        assert table.pay(table.host, "bank", "pot", 5).refusal == (503, "database_away")
    finally:
        postgres.start()
    assert eventually(lambda: table.pay(table.host, "bank", "pot", 5, id="a").status == 200)
    assert table.balances["pot"] == 5


def test_a_connection_cut_in_mid_statement_is_no_answer_so_that_phones_try_again(sites):
    database = sites[0].database
    for run in (database.query, database.execute):
        with pytest.raises(Unavailable, match="database_away"):
            run("SELECT pg_terminate_backend(pg_backend_pid())")
    assert sites[0].api.open().view()["status"] == "playing"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--redis redis://127.0.0.1", "add --database"),
        ("--database sqlite://games", "--database takes a URL"),
        (
            "--database postgresql://tablee:sesame@127.0.0.1:{port}/absent",
            '"absent" does not exist',
        ),
        ("--database postgresql://tablee:sesame@[127.0.0.1/absent", "cannot keep games"),
        ("--database {url} --redis 127.0.0.1", "--redis takes a URL"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(postgres, database, arguments, complaint):
    arguments = arguments.format(port=postgres.port, url=database).split()
    result = CliRunner().invoke(main, ["--host", "127.0.0.1", "--port", "0", *arguments])
    assert complaint in result.output
    assert "sesame" not in result.output


def test_of_two_servers_that_save_one_edition_at_once_the_second_is_told(sites, monkeypatch):
    one, other = (site.space.editions for site in sites)
    edition = RULEBOOKS["rummy"].edition()
    saved = one.save("rummy", "Été", edition)

    def overtaken(*_):
        other.save("rummy", "Automne", edition, saved.id)

    monkeypatch.setattr(sites[0].space.pictures, "hold", overtaken)
    with pytest.raises(Refusal, match="edition_changed"):
        one.save("rummy", "Hiver", edition, saved.id, seen=1)
    assert one.find(saved.id).name == "Automne"
