import json

import pytest

from tablee_events.record import read_record
from tablee_server.records.verify import sound_table


def test_the_contracts_names_are_all_there(api):
    assert api.request("GET", "/health").status == 200
    table = api.open(starting_cash=100, start=False)
    assert table.join_url == f"http://127.0.0.1:8642/t/{table.id}"
    assert table.view()["status"] == "lobby"
    table.do(table.host, "start")
    version = table.pay(table.tokens[0], "seat:0", "pot", 30).body["version"]
    view = table.view(table.tokens[0])
    assert (view["game"], view["version"], view["status"]) == ("bank", version, "playing")
    assert (view["turn"], view["winners"]) == (None, [])
    assert [(s["seat"], s["name"]) for s in view["seats"]] == [(0, "Léa"), (1, "Sam"), (2, "Inès")]
    assert view["balances"] == {"bank": -300, "pot": 30, "seat:0": 70, "seat:1": 100, "seat:2": 100}
    assert {"pay", "undo"} <= {action["type"] for action in view["actions"]}
    assert table.view()["actions"] == []


def test_the_record_is_complete_and_holds_no_token_nor_the_tables_id(api):
    table = api.open()
    table.pay(table.tokens[0], "seat:0", "seat:1", "1 400", reason="rent")
    record = table.get("/record").content
    assert sound_table(read_record(record)).play.state.ledger.balances == table.balances
    assert not any(secret.encode() in record for secret in (table.id, table.host, *table.tokens))
    paid = json.loads(record.splitlines()[-1])
    assert paid["data"] == {"from": "seat:0", "to": "seat:1", "amount": 1400, "reason": "rent"}
    assert paid["cause"]["command"]["amount"] == 1400
    assert (paid["cause"]["actor"]["role"], paid["cause"]["actor"]["seat"]) == ("player", 0)


@pytest.mark.parametrize(
    "typed", ["1400", " 1 400 ", "1\u00a0400", "1\u202f400", "1400,00", "1,400", "١٤٠٠"]
)
def test_an_amount_is_read_as_people_type_it(api, typed):
    table = api.open()
    table.pay(table.tokens[0], "seat:0", "pot", typed)
    assert table.balances["pot"] == 1400


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"amount": -5}, (400, "amount_too_small")),
        ({"amount": 0}, (400, "amount_too_small")),
        ({"amount": 10**12}, (400, "amount_too_large")),
        ({"amount": 10**40}, (400, "amount_too_large")),
        *(
            ({"amount": amount}, (400, "amount_not_whole"))
            for amount in (1.5, 5.0, True, [1], "abc", "", "1.400", "0,400", "14 00", "1e3", "²")
        ),
        ({"amount": None}, (400, "field_invalid")),
        ({"amount": 1501}, (409, "overdraft")),
        ({"to": "seat:9"}, (409, "unknown_account")),
        ({"to": "seat:01"}, (409, "unknown_account")),
        ({"to": "seat:0"}, (409, "same_account")),
        ({"to": 1}, (400, "field_invalid")),
        ({"from": "seat:1"}, (403, "not_your_money")),
        ({"seat": 9}, (409, "unknown_seat")),
        ({"seat": 1}, (403, "not_your_seat")),
        ({"ammount": 5}, (400, "field_unknown")),
        ({"type": "steal"}, (400, "unknown_command")),
        ({"type": ["pay"]}, (400, "field_missing")),
        ({"id": "x" * 65}, (400, "bad_id")),
        ({"id": 7}, (400, "bad_id")),
        ({"reason": "x" * 70_000}, (413, "too_large")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_payment_is_refused_in_the_players_language_and_stores_nothing(api, change, refusal):
    table = api.open()
    before = table.get("/record").content
    body = {"id": "a", "type": "pay", "from": "seat:0", "to": "pot", "amount": 5} | change
    french, english = (
        table.post("/commands", table.tokens[0], headers={"Accept-Language": language}, **body)
        for language in ("de, fr-CA;q=0.8, en;q=0.5", "en-US, fr;q=0.5")
    )
    assert french.refusal == english.refusal == refusal
    assert french.body["message"] != english.body["message"]
    assert table.get("/record").content == before


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b"\xff", b'{"id":"\\ud800"}', b'{"a":NaN}', b"[" * 30_000],
    ids=range(7),
)
def test_what_is_not_a_json_object_is_refused_on_every_route(api, body):
    table = api.open()
    routes = ("/commands", "/seats", "/requests", "/rematch", "/address")
    for path in ("/tables", *(f"/tables/{table.id}{route}" for route in routes)):
        assert api.request("POST", path, table.host, data=body).status == 400, path


def test_unknown_things_get_a_json_failure(api):
    table = api.open()
    assert api.request("GET", "/tables/nowhere").refusal == (404, "unknown_table")
    assert api.request("GET", "/nothing").refusal == (404, "not_found")
    assert api.request("POST", "/tables", json={"game": "chess"}).refusal == (400, "unknown_game")
    bad_option = {"game": "bank", "options": {"starting_cash": -1}}
    assert api.request("POST", "/tables", json=bad_option).refusal == (400, "amount_too_small")
    assert table.get("?at=999").refusal == (404, "unknown_version")
    assert table.get("?at=-1").refusal == (400, "field_invalid")
    assert table.send(table.host, "open").status == 409


def test_a_token_is_good_only_at_its_own_table(api):
    table, other = api.open(), api.open()
    for token in (None, "made-up", other.host):
        assert table.send(token, "pause").refusal == (401, "bad_token")
    assert table.get("", other.host).status == table.get("", "made-up").status == 401


def test_the_past_is_shown_at_command_boundaries_as_it_was(api):
    table = api.open()
    seen = [table.view()]
    for _ in range(3):
        table.pay(table.tokens[0], "seat:0", "everyone", 10)
        seen.append(table.view())
        table.do(table.host, "undo")
        seen.append(table.view())
    assert [table.get(f"?at={view['version']}").body for view in seen] == seen
    assert table.get(f"?at={seen[1]['version'] - 1}").body == seen[0]
    assert table.get("?at=1").body["version"] == 2


def test_a_rematch_seats_the_same_people_with_the_same_tokens_once(api):
    table = api.open(starting_cash=50)
    assert table.post("/rematch", table.host).refusal == (409, "not_finished")
    table.do(table.host, "appoint_banker", seat=1)
    table.do(table.host, "end")
    assert table.post("/rematch", table.tokens[0]).status == 403
    first, second = (table.post("/rematch", table.host).body["table"] for _ in range(2))
    assert first == second != table.id
    table.id = first
    table.do(table.host, "start")
    assert table.pay(table.tokens[1], "bank", "seat:2", 5).status == 200
    assert table.balances["seat:2"] == 55
