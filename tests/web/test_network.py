"""Which address phones are given, what the operator is told of them, and the Wi-Fi's code."""

import pytest

from tablee_printables.qr import qr_svg, wifi_link
from tablee_server.app.addresses import Addresses
from tablee_server.app.network import Interface
from tablee_server.store.backups import back_up
from tests.support.classes import ApiClass, numbered
from tests.support.routes import requests_for

UNPLUGGED = Interface("Intel(R) Wi-Fi 6 AX201", "169.254.3.4")
HOTSPOT = Interface("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1")
WSL = Interface("Hyper-V Virtual Ethernet Adapter", "172.20.0.1")
CABLE = Interface("Realtek PCIe GbE Family Controller", "10.0.0.5")
HOME, AWAY = Interface("wlan0", "192.168.1.20"), Interface("wlan0", "192.168.43.7")
WIFI = {"name": "Chez Mamie", "password": "tarte aux pommes"}


def signed_in(site):
    browser = site.browser()
    browser.get(f"/?key={site.space.credentials.owner_key}")
    return browser


def visit(site, card, token=None, sender="192.168.1.30"):
    phone = site.app.test_client()
    if token:
        phone.set_cookie("tablee_device", token, domain=card.address)
    phone.get("/", base_url=f"http://{card.address}:8642", environ_base={"REMOTE_ADDR": sender})


@pytest.fixture
def switch(site):
    """The laptop is at home. This puts it on other networks."""
    cards = [HOME]
    site.restart(Addresses("0.0.0.0", 8642, interfaces=lambda: cards))

    def switch(*others):
        cards[:] = others
        site.server.arrivals.look()

    return switch


@pytest.mark.parametrize(
    ("cards", "best"),
    [
        ([UNPLUGGED, WSL, HOTSPOT], "192.168.137.1"),
        ([UNPLUGGED, CABLE, HOTSPOT], "192.168.137.1"),
        ([HOTSPOT, HOME], "192.168.1.20"),
        ([Interface(WSL.name, HOTSPOT.address), CABLE], "10.0.0.5"),
        ([UNPLUGGED, CABLE], "10.0.0.5"),
        ([UNPLUGGED], "localhost"),
    ],
)
def test_a_disconnected_card_never_goes_into_the_code_unless_it_is_picked(cards, best):
    addresses = Addresses("0.0.0.0", 8642, interfaces=lambda: cards)
    assert addresses.best() == f"http://{best}:8642"
    assert all(f"http://{card.address}:8642" in addresses.choices() for card in cards)


def test_the_firewall_is_explained_until_another_device_arrives_at_todays_address(site, switch):
    owner = signed_in(site)
    assert "répondez « Autoriser »" in owner.get("/").text.replace("\xa0", " ")
    room = ApiClass(site.api, site.space.credentials.owner_key, numbered(4))
    paths = f"/t/{site.api.open(start=False).id}", f"/classes/{room.id}/codes"

    def told(status):
        return [f'class="network {status}"' in owner.get(path).text for path in paths]

    visit(site, HOME, sender=HOME.address)
    assert told("untried") == [True, True]
    visit(site, HOME)
    assert told("reached") == [True, True]
    switch(AWAY)
    assert told("untried") == [True, True]


def test_the_host_is_shown_the_new_code_only_while_a_phone_is_left_at_a_lost_address(site, switch):
    table, other, owner = site.api.open(), site.api.open(), signed_in(site)
    visit(site, HOME, table.tokens[1])

    def is_shown(where=table):
        return 'id="address-changed"' in owner.get(f"/t/{where.id}").text

    switch(AWAY, HOME)
    assert not is_shown()
    switch(AWAY)
    assert (is_shown(), is_shown(other)) == (True, False)
    switch(HOME)
    assert not is_shown()
    switch(AWAY)
    device = table.post("/requests", seat=1).body["device"]
    table.do(table.host, "move_seat", seat=1, device=device)
    assert not is_shown()


def test_the_projector_shows_the_code_of_a_table_that_is_left_behind(site, switch):
    room, owner = ApiClass(site.api, site.space.credentials.owner_key, numbered(8)), signed_in(site)
    room.equip(1, 2)
    room.do("start")
    for number, token in room.devices.items():
        room.table(number).do(token, "roll")
    visit(site, HOME, room.devices[1])
    assert 'class="qr"' not in owner.get(f"/classes/{room.id}").text
    switch(AWAY)
    page = owner.get(f"/classes/{room.id}").text
    assert (page.count('class="qr"'), "qr/1.svg?for=http%3A//192.168.43.7" in page) == (1, True)
    assert 'id="address-changed"' in page


def test_the_wifis_text_is_escaped_as_in_the_formats_own_example():
    assert wifi_link(r'"foo;bar\baz"', "") == r"WIFI:T:nopass;S:\"foo\;bar\\baz\";;"
    assert wifi_link("ABCD", "12345678") == "WIFI:T:WPA;S:ABCD;P:12345678;;"


def test_the_wifi_is_kept_until_it_is_forgotten_and_a_mistake_leaves_it(site):
    assert signed_in(site).put("/wifi", json=WIFI).status_code == 200
    site.restart()
    owner = signed_in(site)
    for mistake, error in [
        ({"name": ""}, "wifi_name"),
        ({"name": "é" * 17}, "wifi_name"),
        ({"password": "1234567"}, "wifi_password"),
        ({"password": "z" * 64}, "wifi_password"),
    ]:
        assert owner.put("/wifi", json=WIFI | mistake).json["error"] == error
    assert owner.get("/wifi/qr.svg").text == qr_svg("WIFI:T:WPA;S:Chez Mamie;P:tarte aux pommes;;")
    assert "other.test" not in owner.get("/wifi?back=//other.test").text
    owner.delete("/wifi")
    assert owner.get("/wifi/qr.svg").status_code == 404


def test_spaces_around_the_wifis_name_and_password_are_dropped(site):
    owner = signed_in(site)
    owner.put("/wifi", json={field: f" {text}\xa0" for field, text in WIFI.items()})
    assert owner.get("/wifi/qr.svg").text == qr_svg(wifi_link(**WIFI))
    assert owner.put("/wifi", json={"name": " "}).json["error"] == "wifi_name"


def test_a_backup_holds_no_password_of_the_wifi(site):
    owner, password = signed_in(site), WIFI["password"].encode()
    owner.put("/wifi", json=WIFI)
    back_up(site.data, copy := site.data / "copy.sqlite")
    assert password not in copy.read_bytes()
    assert owner.get("/wifi/qr.svg").status_code == 200


def test_the_wifi_is_the_operators_alone_and_on_no_tables_page(site, switch):
    owner, table = signed_in(site), site.api.open(start=False)
    owner.put("/wifi", json=WIFI)
    host = site.browser()
    host.set_cookie("tablee_device", table.host)
    ours = [one for one in requests_for(site.app, {}) if one[0].startswith("wifi.")]
    assert [host.open(path, method=method).status_code for _, method, path in ours] == [403] * 4
    lobby = owner.get(f"/t/{table.id}").text
    assert ("/wifi" in lobby, WIFI["name"] in lobby) == (True, False)
    for page in (host.get(f"/t/{table.id}"), owner.get(f"/t/{table.id}/screen")):
        assert ("/wifi" in page.text, 'id="network"' in page.text) == (False, False)


@pytest.mark.parametrize(
    ("public_url", "admission"), [("http://tablee.test", None), (None, "invited")]
)
def test_a_hosted_server_shows_none_of_it(site, public_url, admission):
    table = site.api.open(start=False)
    site.settings = {"admission": admission}
    site.restart(Addresses("0.0.0.0", 8642, public_url, lambda: [HOME]))
    owner = signed_in(site)
    pages = owner.get("/").text + owner.get(f"/t/{table.id}").text
    assert 'id="trouble"' in pages
    assert ("/wifi" in pages, 'id="network"' in pages) == (False, False)
    assert owner.get("/wifi").status_code == 404
