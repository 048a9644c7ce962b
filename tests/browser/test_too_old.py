"""A browser that is too old is told so, even if it runs none of our scripts."""

from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.classes import ApiClass

#: What the notice's `@supports` asks for, and an old browser does not know.
UNKNOWN_TO_A_TV = ("selector(:has(*))",)
UNKNOWN_TO_OLDER_ONES = (*UNKNOWN_TO_A_TV, "(inset: 0)")


def without(features, devices, **settings):
    def answer(route):
        styles = devices.server.call("GET", "/static/css/controls.css")[1].decode()
        for feature in features:
            styles = styles.replace(feature, "(unknown: 0)")
        route.fulfill(body=styles, content_type="text/css")

    page = devices.new("about:blank", **settings)
    page.route("**/controls.css", answer)
    return page


def notices(page, url):
    page.goto(url)
    return page.locator("#too-old:visible").all_inner_texts()


def test_a_tv_is_told_only_off_its_way_and_an_older_browser_everywhere(server, devices):
    api, home = Api(server.call), f"http://salon.test:{server.port}"
    table = server.link(api.open(start=False))
    projector = f"{home}/classes/{ApiClass(api, server.key).id}"
    recent = devices.new("about:blank")
    tv = without(UNKNOWN_TO_A_TV, devices)
    older = without(UNKNOWN_TO_OLDER_ONES, devices, locale="en-GB", java_script_enabled=False)
    for url in (home, table, f"{table}/screen", f"{home}/?key={server.key}", projector):
        assert notices(recent, url) == notices(tv, url) == []
        (notice,) = notices(older, url)
        assert "too old" in notice
    assert notices(recent, f"{home}/print") == []
    (notice,) = notices(tv, f"{home}/print")
    assert "trop ancien" in notice


def test_a_browser_that_can_only_be_a_screen_is_told_once_it_takes_a_seat(server, devices):
    page = without(UNKNOWN_TO_A_TV, devices)
    assert notices(page, server.link(Api(server.call).open(start=False))) == []
    page.locator("#join [name=name]").fill("Zoé")
    page.locator("#join button").click()
    expect(page.locator("#too-old")).to_be_visible()
