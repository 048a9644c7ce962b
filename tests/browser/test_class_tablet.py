"""What pupils can and cannot do from their table's tablet."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import follow, look, tap
from tests.support.classes import ApiClass, numbered, play_on

TABLET = {"width": 1024, "height": 768}


@pytest.mark.slow
def test_a_tablet_that_scans_two_codes_is_let_in_at_the_last_and_stays_there(devices, server):
    api = Api(server.call)
    old = api.open("monovide", ("Léa", "Sam"))
    play_on(old, old.host, until=lambda view: view["verdict"])
    old.do(old.host, "end")
    room = ApiClass(api, server.key, numbered(4), tables=2)
    home = f"http://salon.test:{server.port}"
    own, other = (f"{home}/join?code={code}" for code in room.each("code"))
    teacher = devices.laptop()
    teacher.goto(f"{home}/classes/{room.id}")
    tablet = devices.new(other, TABLET)
    expect(tablet.locator("#mark")).to_be_visible()
    tablet.goto(own)
    expect(tablet.locator("#mark")).to_be_visible()
    expect(teacher.locator("#tables > li").first.locator(".request")).to_have_count(1)
    expect(teacher.locator(".request")).to_have_count(1)
    teacher.locator("#admit").click()
    expect(tablet.locator("#lobby")).to_contain_text("Élève 1")
    assert [len(devices) for devices in room.each("devices")] == [1, 0]
    room.do("start")
    table = tablet.url
    with tablet.expect_navigation():
        tablet.locator(".logo").click()
    expect(tablet.locator("#playing")).to_contain_text("Élève 1")
    room.do("rename_pupil", pupil=0, given="Zénaïde")
    expect(tablet.locator("#playing")).to_contain_text("Zénaïde")

    room.do("pause")
    tablet.goto(home)
    tap(tablet, "Monovide")
    expect(tablet.locator("#toasts")).to_contain_text("Une classe joue avec les questions")
    look(tablet, "answers-home")
    follow(tablet.get_by_role("link", name="Retour à notre table"))
    tablet.wait_for_url(table)

    phone = devices.holding(old.tokens[0], server.link(old))
    expect(phone.locator("#withheld")).to_contain_text("peut le télécharger")
    look(phone, "answers-results", whole=True)
    for page in ("history", "replay"):
        phone.goto(f"{server.link(old)}/{page}")
        expect(phone.locator("#masked")).to_contain_text("Une classe joue")
        look(phone, f"answers-{page}")
    tablet.goto(f"{server.link(old)}/replay?at={old.view()['version'] - 1}")
    look(tablet, "answers-replay-tablet")


@pytest.mark.slow
def test_a_guest_s_game_says_why_it_waits_and_the_teacher_lets_it_go_on(devices, server):
    api = Api(server.call)
    table = api.open("monovide", ("Léa", "Sam"))
    ApiClass(api, server.key, numbered(2))
    phone = devices.holding(table.host, server.link(table))
    expect(phone.locator("#held")).to_contain_text("mettez-la en pause")
    look(phone, "answers-held")
    tap(phone, "pause", "#held")
    expect(phone.locator("#paused")).to_be_visible()
    look(phone, "answers-held-paused")
    teacher = devices.laptop()
    teacher.locator(f'a[href="/t/{table.id}"]').first.click()
    tap(teacher, "Reprendre", "#paused")
    expect(phone.locator("#playing")).to_be_visible()
    expect(phone.locator("#held")).to_have_count(0)
