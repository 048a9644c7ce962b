"""A program goes from five letters to a table."""

from tablee_server.app.rate_limits import WRONG_CODES
from tests.support.site import Site


def test_a_code_gives_its_table_however_it_is_typed(api):
    table = api.open()
    for typed in (table.code, table.code.lower()):
        assert api.request("GET", f"/codes/{typed}").body == {"table": table.id}


def test_a_code_is_found_in_any_space_whichever_token_asks(tmp_path):
    site = Site(tmp_path, admission="open")
    key = site.api.request("POST", "/spaces", json={"name": "5e B"}).body["key"]
    opened = site.api.request("POST", "/tables", key, json={"game": "bank"}).body
    for token in (None, key, opened["host_token"], site.api.open().host):
        found = site.api.request("GET", f"/codes/{opened['code']}", token)
        assert found.body == {"table": opened["table"]}
    site.database.close()


def test_a_wrong_code_is_named(api):
    refused = api.request("GET", "/codes/0000", headers={"Accept-Language": "en"})
    assert refused.refusal == (404, "unknown_code")
    assert "“0000”" in refused.body["message"]


def test_the_page_and_the_api_share_one_limit_on_guesses(site, api):
    table = api.open()
    for _ in range(WRONG_CODES.device // 2):
        assert api.request("GET", "/codes/0000").status == 404
        assert api.call("GET", "/join?code=0000")[0] == 404
    assert api.request("GET", f"/codes/{table.code}").status == 429
    assert api.call("GET", f"/join?code={table.code}")[0] == 429
    key = site.space.credentials.owner_key
    assert api.request("GET", f"/codes/{table.code}", key).body == {"table": table.id}
