"""An outside game comes in by its entry point, and may be upgraded, broken or taken away."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from openapi_spec_validator import validate
from playwright.sync_api import expect

from tablee_server import sdk
from tablee_server.store.snapshots import EVERY
from tablee_server.store.sqlite import FILE_NAME
from tests.support.api import Api
from tests.support.browser import Devices, barriers, look
from tests.support.description import validator_of
from tests.support.example import DOCS, Installed, install_example
from tests.support.server import Server

RECIPE = (DOCS / "adding-a-game.md").read_text("utf-8")
TABLEE = (sys.executable, "-m", "tablee_server")


@pytest.fixture(scope="session")
def installation(tmp_path_factory):
    return install_example(tmp_path_factory.mktemp("example"))


@pytest.fixture
def nim(installation, tmp_path, monkeypatch):
    return Installed(installation, tmp_path / "installed", monkeypatch)


@pytest.fixture
def server(nim, tmp_path):
    with Server(tmp_path / "data", command=TABLEE) as server:
        yield server


def tablee(*arguments):
    return subprocess.run([*TABLEE, *arguments], capture_output=True, encoding="utf-8")


def snippet(start):
    return re.search(f"```python\n({start}.*?)```", RECIPE, re.DOTALL)[1]


def restart(server):
    server.kill()
    server.start()


def take(table, row, count):
    return table.send(table.tokens[table.view()["turn"]], "take", row=row, count=count)


def test_it_imports_only_the_public_names_and_the_recipe_lists_them_all():
    source = "".join(file.read_text("utf-8") for file in DOCS.glob("example-game/*/*.py"))
    assert set(re.findall(r"(?:from|import) (tablee_(?!nim)\S+)", source)) == {sdk.__name__}
    listed = RECIPE.partition("to the next:")[2].partition("\n\n")[0]
    assert re.findall(r"`(\w+)`", listed) == sdk.__all__


def test_it_conforms(nim):
    assert tablee("conformance", "nim", "--games", "3").stdout.count("3 games conform") == 3


@pytest.mark.slow
def test_the_api_describes_it(server):
    api = Api(server.call)
    assert api.request("GET", "/games").body["games"][-1]["game"] == "nim"
    description = api.request("GET", "/openapi.json").body
    validate(description)
    schemas = description["components"]["schemas"]
    assert schemas["nim.command.take"]["required"] == ["type", "row", "count"]
    assert {"rows", "taken"} <= schemas["nim.View"]["properties"].keys()
    table = api.open("nim", short=True)
    validator_of(description, "AnyView").validate(table.view(table.host))


@pytest.mark.slow
def test_a_view_with_no_annotation_is_described_without_its_own_fields(nim, tmp_path):
    nim.edit("state.py", " -> NimView:", ":")
    with Server(tmp_path / "data", command=TABLEE) as server:
        schemas = Api(server.call).request("GET", "/openapi.json").body["components"]["schemas"]
    assert list(schemas["nim.View"]["properties"]) == ["game", "options", "actions"]
    assert "the view of nim cannot be described" in server.errors.read_text()


def test_the_recipe_shows_a_test_that_passes(nim):
    imports = "from tablee_nim import GAME\nfrom tablee_server.sdk import SimulatedTable\n"
    subprocess.run([sys.executable, "-c", imports + snippet("sim =")], check=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("rules.py", "draft.chance.pick", "__import__('random').choice", "`draft.chance`"),
        ("rules.py", "in state.rows.items()", "in {}.items()", "no move is offered"),
        ("rules.py", '"nim_count"', '"nim_other"', "no message refusal.nim_other"),
        ("rules.py", '"nim_count"', '"a-b_c"', "no message refusal.a-b_c"),
        ("events.py", '"draw"', '"dice"', "kind is one of"),
        ("events.py", '"draw"', '"secret"', "has_secrets"),
        ("screens/play.html", 'class="counts"', 'style="gap: 0"', "inline style"),
        ("messages/nim.toml", "{row}.", "{line}.", "cannot be told: 'line'"),
        ("state.py", "scores: dict[int, int]", "scores: dict", "changes in a snapshot"),
        ("messages/nim.toml", "took.", "taken.", "no message nim.took"),
        ("messages/nim.toml", "took.en", "took.de", "nim.took needs each of"),
        ("messages/nim.toml", "nim_count", "table_full", "table_full is defined twice"),
        ("screens/play.html", "action.count", "action.number", "number"),
        ("screens/parts.html", "nim/style", "nim/styles", "no /static/nim/styles.css"),
        ("rules.toml", "taking", "removing", "no message nim.rules.removing"),
        ("rules.toml", "when.short", "when.brief", "brief, which is not a fact"),
    ],
)
def test_the_conformance_suite_finds_a_fault_and_names_it(nim, file, old, new, complaint):
    nim.edit(file, old, new)
    checked = tablee("conformance", "nim")
    assert checked.returncode == 1
    assert complaint in checked.stderr.splitlines()[-1]


def test_a_game_that_gives_no_rules_is_played_without_them(nim):
    (nim.folder / "tablee_nim/rules.toml").unlink()
    assert tablee("conformance", "nim", "--games", "1").returncode == 0


def test_two_phones_play_it_to_the_end(chromium, server):
    with closing(Devices(chromium, server)) as devices:
        laptop = devices.open_table("Jeu de Nim")
        phones = [devices.join(laptop.url, name) for name in ("Léa", "Sam")]
        laptop.locator("#start").click()
        expect(laptop.locator("#row-4")).to_be_visible()
        if "Sam" in laptop.locator(".felt h2").inner_text():
            phones.reverse()
        for turn, row in enumerate((4, 3, 2, 1)):
            mover, other = phones[turn % 2], phones[1 - turn % 2]
            expect(mover.locator(f"#row-{row}")).to_be_visible()
            expect(other.locator(".counts")).to_have_count(0)
            if not turn:
                look(mover, "nim-phone")
                assert barriers(mover) == []
            mover.locator(f"#row-{row} button").last.click()
        winner = phones[1].locator(".bar .person").inner_text().strip()
        expect(laptop.locator("#finished h2").first).to_contain_text(winner)
        look(laptop, "nim-results")


def test_its_tables_wait_while_it_is_not_installed_and_harm_nothing(nim, server, tmp_path):
    api = Api(server.call)
    playing, waiting, bank = api.open("nim"), api.open("nim", start=False), api.open("bank")
    take(playing, 4, 2)
    refused = playing.send(playing.host, "remove_seat", seat=0)
    assert refused.refusal == (409, "status_playing")
    before = playing.view()
    (record := tmp_path / "nim.jsonl").write_bytes(
        server.call("GET", f"/api/v1/tables/{playing.id}/record")[1]
    )

    def listed():
        tables = api.request("GET", "/tables", server.key).body["tables"]
        return {one["table"]: one["status"] for one in tables}

    nim.remove()
    restart(server)
    for table in (playing, waiting):
        answers = (table.get(), table.get("/audit"), table.send(table.host, "pause"))
        assert {answer.refusal for answer in answers} == {(409, "game_not_installed")}
        status, page = server.call("GET", f"/t/{table.id}")
        assert (status, "nim" in page.decode()) == (409, True)
    assert bank.pay(bank.tokens[0], "seat:0", "bank", 5).status == 200
    assert listed() == {bank.id: "playing"}
    assert "is not installed" in tablee("audit", record, "--language", "en").stderr
    assert server.call("GET", "/", {"Authorization": f"Bearer {server.key}"})[0] == 200

    nim.restore()
    restart(server)
    assert playing.view() == before
    assert listed() == {bank.id: "playing", playing.id: "playing", waiting.id: "lobby"}
    assert take(playing, 4, 5).status == 200


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("rules.py", "import Iterator", "import Nothing", "Nothing"),
        ("messages/nim.toml", '"Nim" }', '"Nim"', "nim.toml: Unclosed inline table"),
        ("messages/nim.toml", "took.fr", "took.de", "nim.toml: nim.took.de belongs to no message"),
        ("rules.toml", "explains", "explain", "rules.toml: Object contains unknown field"),
    ],
)
def test_a_game_that_fails_to_load_says_why_and_leaves_the_others(nim, file, old, new, cause):
    nim.edit(file, old, new)
    played = tablee("simulate", "bank")
    assert played.returncode == 0
    assert "the game nim could not be loaded" in played.stderr
    assert cause in played.stderr


def test_an_upgrade_drops_the_snapshots_of_that_game_alone(nim, server):
    api = Api(server.call)
    table, bank = api.open("nim"), api.open("bank")
    take(table, 4, 3)
    for one in (table, bank):
        for command in ("pause", "resume") * (EVERY // 2):
            one.do(one.host, command)

    def snapshots():
        with closing(sqlite3.connect(server.data / FILE_NAME)) as database:
            return {one for (one,) in database.execute("SELECT originator_id FROM snapshots")}

    assert snapshots() == {table.id, bank.id}
    nim.edit("state.py", "self.scores[seat] + count", "self.scores[seat] + 10 * count")
    restart(server)
    assert snapshots() == {bank.id}
    assert sum(table.view()["taken"].values()) == 30


def test_an_event_takes_a_new_schema_and_the_chain_holds(nim, server, tmp_path):
    table = Api(server.call).open("nim")
    take(table, 4, 3)
    first = server.call("GET", f"/api/v1/tables/{table.id}/record")[1].splitlines()[1:]

    events = (nim.folder / "tablee_nim/events.py").read_text("utf-8")
    nim.edit("events.py", events[events.index('@named("nim.took"') :], snippet("@named"))
    nim.edit("messages/nim.toml", "{count", "{matches")
    restart(server)
    assert table.view()["rows"]["4"] == 4
    take(table, 4, 4)

    record = server.call("GET", f"/api/v1/tables/{table.id}/record")[1]
    assert record.splitlines()[1 : len(first) + 1] == first
    lines = map(json.loads, record.splitlines()[1:])
    assert [line["schema"] for line in lines if line["type"] == "nim.took"] == [1, 2]
    assert table.get("/audit").body == {"findings": []}
    (file := tmp_path / "nim.jsonl").write_bytes(record)
    assert ": sound" in tablee("verify", file).stdout
    assert "takes 3 matches from row 4" in tablee("replay", file, "--language", "en").stdout
