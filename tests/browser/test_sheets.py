"""The menu's sheets are fetched when they are opened."""

from playwright.sync_api import expect

from tests.support.api import Api


def host_of(devices, server):
    table = Api(server.call).open()
    return table, devices.holding(table.host, server.link(table))


def open_from_menu(page, name):
    page.locator("[data-open=menu]").click()
    page.locator(f"#menu [data-open={name}]").click()


def test_a_live_sheet_follows_the_table(devices, server):
    table, host = host_of(devices, server)
    open_from_menu(host, "checklist")
    expect(host.locator("#checklist .standings")).to_contain_text("1 500")
    for _ in range(5):
        table.pay(table.tokens[0], "seat:0", "seat:1", 7)
    expect(host.locator("#checklist .standings")).to_contain_text("1 465")


def test_a_sheet_that_is_refused_closes_and_says_so(devices, server):
    _, host = host_of(devices, server)
    host.route("**/sheets/people", lambda route: route.fulfill(status=403, body="<p>No</p>"))
    open_from_menu(host, "people")
    expect(host.locator(".toast")).to_be_visible()
    expect(host.locator("#people")).to_be_hidden()
