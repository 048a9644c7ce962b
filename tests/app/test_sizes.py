"""What a game stores, how large it may grow, and files that are too large or no record at all."""

import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tablee_printables.press.options import MOST_CARDS
from tablee_server.cli import main
from tablee_server.engine import sizes
from tablee_server.errors import Refusal
from tablee_server.records import importing
from tablee_server.registry import RULEBOOKS
from tablee_server.store import editions
from tablee_server.store.snapshots import EVERY
from tests.support.owner import Owner
from tests.support.records import (
    events_of,
    findings,
    honest,
    record_of,
    resealed,
    without_workers,
)
from tests.support.site import Site

pytestmark = pytest.mark.usefixtures("caps")
PADDING = " " * 60_000


def last_command(table):
    lines = map(json.loads, table.get("/record").content.splitlines())
    return [line["cause"]["command"] for line in lines if "cause" in line][-1]


def test_a_command_is_stored_as_it_was_understood(api):
    table = api.open(start=False)
    table.do(table.host, "configure", options={"starting_cash": f"2 000{PADDING}"}, id="a")
    assert last_command(table) == {
        "id": "a",
        "type": "configure",
        "options": {"starting_cash": 2000},
    }
    table.do(table.host, "start")
    assert table.pay(table.host, "bank", "seat:0", "5", reason=f"x{PADDING}", id="b").status == 200
    ends = {"from": "bank", "to": "seat:0"}
    assert last_command(table) == {"id": "b", "type": "pay", "amount": 5, "reason": "x", **ends}
    table.pay(table.host, "bank", "seat:0", 5, reason=PADDING)
    record = table.get("/record").content
    assert (len(record) < 10_000, findings(record)) == (True, [])


def test_a_command_stored_as_it_was_sent_still_passes_its_audit():
    events = events_of(honest("bank"))
    command = next(e["cause"]["command"] for e in events if "amount" in str(e.get("cause")))
    command["amount"] = f" {command['amount']} "
    assert findings(resealed(events)) == findings(record_of(honest("bank")))


def test_a_full_game_can_be_ended_exported_and_imported(site, tmp_path_factory, monkeypatch):
    table = site.api.open()
    empty = len(table.get("/record").content.partition(b"\n")[2])
    table.do(table.host, "salary", seat=0, id="a")
    move = site.space.tables.stored(table.id).size - empty
    monkeypatch.setattr(sizes, "MB", 1)
    # The next versions may have a digit more.
    monkeypatch.setattr(sizes, "LARGEST_GAME_MB", empty + 2 * move + 2)
    table.do(table.host, "salary", seat=0, id="b")
    assert table.send(table.host, "salary", seat=0, id="c").refusal == (409, "game_too_long")
    table.do(table.host, "end")
    assert table.send(table.host, "undo").refusal == (409, "game_too_long")
    elsewhere = without_workers(Site(tmp_path_factory.mktemp("elsewhere")))
    key, record = elsewhere.space.credentials.owner_key, table.get("/record").content
    assert elsewhere.api.request("POST", "/records", key, data=record).status == 201
    elsewhere.database.close()


def test_the_largest_game_with_the_heaviest_pictures_fits_in_a_record():
    in_base64 = sizes.HEAVIEST_PICTURES_MB * 4 / 3
    assert sizes.LARGEST_IMPORTED_GAME_MB + in_base64 + 1 < sizes.LARGEST_RECORD_MB


@pytest.mark.parametrize(("spare", "status"), [(0, 201), (-1, 400)])
def test_an_imported_game_is_limited(site, monkeypatch, spare, status):
    sim, key = honest("bank"), without_workers(site).space.credentials.owner_key
    monkeypatch.setattr(importing, "MB", 1)
    monkeypatch.setattr(importing, "LARGEST_IMPORTED_GAME_MB", sim.table.size + spare)
    answer = site.api.request("POST", "/records", key, data=record_of(sim))
    assert answer.status == status
    assert (f"(événement {sim.table.version})" in answer.content.decode()) == (status == 400)


def test_an_editions_pictures_are_limited(site, monkeypatch):
    ours, space = RULEBOOKS["al-masjid"].edition(), site.space
    [code] = space.pictures.add([bytes(1000)])
    edition = replace(ours, squares=(replace(ours.squares[0], picture=code), *ours.squares[1:]))
    monkeypatch.setattr(editions, "MB", 1)
    monkeypatch.setattr(editions, "HEAVIEST_PICTURES_MB", 1000)
    space.editions.save("al-masjid", "Légère", edition)
    monkeypatch.setattr(editions, "HEAVIEST_PICTURES_MB", 999)
    with pytest.raises(Refusal, match="pictures_too_heavy"):
        space.editions.save("al-masjid", "Lourde", edition)


@pytest.mark.parametrize(
    ("cards", "error"),
    [
        (f"1-{MOST_CARDS}", "print_card"),
        (f"1-{MOST_CARDS + 1}", "print_many_cards"),
        (",".join(f"{first}-3000" for first in range(1, 700)), "print_many_cards"),
        (",".join(["1-9999"] * 1100), "print_many_cards"),
    ],
    ids=["under", "over", "overlapping", "repeated"],
)
def test_the_cards_named_in_an_order_are_limited(api, cards, error):
    assert api.request("GET", f"/print/rummy.pdf?cards={cards}").refusal == (400, error)


@pytest.mark.parametrize(
    ("command", "refusal"),
    [("verify", "(line 1)"), ("replay", "(line 1)"), ("audit", "pas un fichier de partie")],
)
def test_a_huge_file_that_is_no_record_is_refused_at_its_first_line(tmp_path, command, refusal):
    with (path := tmp_path / "notes.csv").open("wb") as file:
        file.write("Nom;Prénom\r\n".encode("cp1252") * 100)
        file.truncate(2 * 10**9)
    ended = CliRunner().invoke(main, [command, str(path)], catch_exceptions=False)
    assert (ended.exit_code, refusal in ended.output) == (1, True)


def test_a_wrong_file_sent_as_a_record_is_refused_at_its_first_line(site):
    key = without_workers(site).space.credentials.owner_key
    answer = site.api.request("POST", "/records", key, data=b"Nom;Note\r\n" * 5_400_000)
    assert answer.refusal == (400, "record_header")


def test_tables_on_one_edition_share_it_even_after_a_restart(site):
    owner = Owner(site)
    edition = owner.save(questions=[{"question": f"Qui {n} ?", "answer": "Io"} for n in range(30)])
    tables = [owner.open("monovide", edition) for _ in range(2)]
    for _ in range(EVERY + 1):
        tables[0].do(owner.key, "pause")
        tables[0].do(owner.key, "resume")
    site.restart()
    first, second = (site.space.tables.stored(table.id) for table in tables)
    assert first.state.edition is first.floor.state.edition is second.state.edition
