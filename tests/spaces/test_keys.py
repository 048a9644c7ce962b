"""Keys: kept as hashes, changed, and traded for a cookie."""

from tests.support.classes import ApiClass
from tests.support.cli import tablee
from tests.support.databases import is_on_disk
from tests.support.tenants import new_space, signed_in


def owns(browser):
    return browser.get("/api/v1/classes").status_code == 200


def test_no_key_is_stored_and_each_outlives_a_restart(sites, place):
    site = sites[0]
    keys = [site.space.credentials.owner_key, new_space(site)[1]]
    site.restart()
    for key in (*keys, site.space.credentials.owner_key):
        assert owns(signed_in(site, key))
        assert not is_on_disk(place, key)


def test_a_changed_key_signs_out_its_browsers_at_every_server_and_no_others(sites):
    (_, old), (_, other) = new_space(sites[0]), new_space(sites[0])
    stolen, neighbour = signed_in(sites[1], old), signed_in(sites[1], other)
    class_id = stolen.post("/api/v1/classes", json={"names": "Ana\nBob"}).json["class"]
    table = f"/api/v1/tables/{ApiClass.existing(sites[1].api, old, class_id).table(1).id}"
    assert stolen.get(table).status_code == 200
    new = sites[0].api.request("POST", "/owner/key", old).body["key"]
    assert (owns(stolen), stolen.get(table).status_code, owns(neighbour)) == (False, 403, True)
    assert sites[1].api.request("GET", "/classes", old).refusal == (401, "bad_token")
    assert sites[1].browser().get(f"/?key={old}").status_code == 401
    assert signed_in(sites[1], new).get(table).status_code == 200


def test_a_laptops_link_follows_a_change_of_key(site):
    old = site.space.credentials.owner_key
    new = site.api.request("POST", "/owner/key", old).body["key"]
    assert site.server.owner_link.endswith(f"/?key={new}")
    assert site.api.request("POST", "/owner/key", old).status == 401


def test_a_browser_that_signs_out_no_longer_hosts_the_tables_that_it_opened(hosted):
    _, key = new_space(hosted)
    classroom, laptop = signed_in(hosted, key), signed_in(hosted, key)
    table_id = classroom.post("/api/v1/tables", json={"game": "bank"}).json["table"]
    assert classroom.delete("/api/v1/owner/browser").status_code == 200
    assert (owns(classroom), table_id in classroom.get("/").text) == (False, False)
    assert (owns(laptop), table_id in laptop.get("/").text) == (True, True)


def test_a_browsers_own_token_signs_nobody_in(hosted):
    token = signed_in(hosted, new_space(hosted)[1]).get_cookie("tablee_device").value
    assert hosted.browser().get(f"/?key={token}").status_code == 401


def test_a_link_takes_a_browser_out_of_its_space_only_once_it_is_asked(hosted):
    (_, own), (_, other) = new_space(hosted), new_space(hosted)
    browser = signed_in(hosted, own)
    table_id = browser.post("/api/v1/tables", json={"game": "bank"}).json["table"]
    assert 'action="/space/switch"' in browser.get(f"/?key={other}").text
    forged = {"data": {"key": other}, "headers": {"Origin": "http://elsewhere.test"}}
    assert hosted.browser().post("/space/switch", **forged).status_code == 403
    assert table_id in browser.get("/").text
    assert browser.post("/space/switch", data={"key": other}).status_code == 303
    assert (owns(browser), table_id in browser.get("/").text) == (True, False)


def test_the_operator_gives_a_space_a_new_key(hosted):
    space_id, lost = new_space(hosted)
    path = f"/spaces/{space_id}/key"
    assert hosted.api.request("POST", path, lost).refusal == (403, "operator_only")
    new = hosted.api.request("POST", path, hosted.space.credentials.owner_key).body["key"]
    assert [hosted.api.request("GET", "/classes", key).status for key in (lost, new)] == [401, 200]


def test_whoever_holds_the_data_gets_a_key_while_the_server_runs(sites, place):
    option = "--database" if isinstance(place, str) else "--data"
    key = tablee("key", option, place).output.strip()
    assert sites[0].api.request("GET", "/spaces", key).status == 200


def test_no_key_is_made_for_a_folder_that_holds_no_games(tmp_path):
    result = tablee("key", "--data", tmp_path)
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "no games are kept" in result.output


def test_a_folder_that_is_typed_gets_the_key_whatever_the_environment_names(site, monkeypatch):
    monkeypatch.setenv("TABLEE_DATABASE", "postgresql:///none?host=/nowhere")
    key = tablee("key", "--data", site.data).output.strip()
    assert site.api.request("GET", "/classes", key).status == 200
