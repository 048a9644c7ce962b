"""One server for a school, behind the Caddyfile that we ship."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, TABLET, Devices, follow, look, settled, tap
from tests.support.forked import quick_server
from tests.support.services import Caddy

CLASSES = {"CM1": ["Zélie", "Yanis", "Xavière"], "CM2": ["Quentin", "Wassila", "Ulysse"]}


@pytest.fixture
def school(tmp_path, chromium):
    caddy = Caddy()
    with quick_server(tmp_path / "data", "--public-url", caddy.url, "--spaces", "open") as server:
        caddy.servers = [server]
        with caddy:
            devices = Devices(chromium, server)
            devices.settings["ignore_https_errors"] = True
            yield caddy.url, devices
            devices.close()


class Lesson:
    """A teacher who arrives with nothing, and the tablet of her one table."""

    def __init__(self, url, devices, name):
        self.pupils, self.sockets = CLASSES[name], []
        self.teacher = teacher = devices.new(url, LAPTOP)
        teacher.get_by_label("Nom de l’espace").fill(name)
        tap(teacher, "Créer mon espace")
        follow(teacher.get_by_role("link", name="Plus tard"))
        follow(teacher.get_by_role("link", name="Faire jouer une classe"))
        teacher.get_by_label("Collez la liste").fill("\n".join(self.pupils))
        expect(teacher.locator("#reading")).to_contain_text("Élèves reconnus : 3")
        tap(teacher, "Former les tables")
        follow(teacher.get_by_role("link", name="Projeter les tables"))
        self.tablet = tablet = devices.new(url, TABLET)
        tablet.on("websocket", lambda socket: self.sockets.append(socket.url))
        tablet.get_by_label("Code de la table").fill(teacher.locator(".code").first.inner_text())
        tap(tablet, "Entrer")


@pytest.mark.slow
def test_two_teachers_run_a_lesson_each_at_once(school):
    url, devices = school
    lessons = first, second = [Lesson(url, devices, name) for name in CLASSES]
    for one in lessons:
        expect(one.teacher.locator(".request")).to_have_count(1)
        tap(one.teacher, "Accepter")
        expect(one.tablet.locator("#lobby")).to_contain_text(one.pupils[0])
        tap(one.teacher, "Lancer")
    for one in lessons:
        tap(one.tablet, "3 et 5")
    tap(first.teacher, "Tout mettre en pause")
    expect(first.tablet.locator("#paused")).to_be_visible()
    tap(second.tablet, "Appeler le professeur")
    expect(second.teacher.locator("#table-1")).to_contain_text("Besoin d’aide")
    expect(first.teacher.locator("#table-1")).not_to_contain_text("Besoin d’aide")
    expect(second.tablet.locator("#paused")).to_be_hidden()
    tap(first.teacher, "Tout reprendre")
    for one in lessons:
        one.tablet.locator(".options button").first.click()
        expect(one.tablet.locator(".options button")).to_have_count(0)
        settled(one.tablet)
    look(second.teacher, "school-lesson")

    boards = [one.teacher.url for one in lessons]
    for (one, other), board in zip([(first, second), (second, first)], boards[::-1], strict=True):
        assert one.sockets[0].startswith(url.replace("https", "wss"))
        seen = one.teacher.content() + one.tablet.content()
        follow(one.teacher.get_by_role("link", name="bilan").first)
        rows = [
            row.split("\t") for row in one.teacher.locator("#pupils tbody tr").all_inner_texts()
        ]
        assert {row[0].strip() for row in rows} == set(one.pupils)
        assert sum(int(row[1]) for row in rows) == 1
        assert one.teacher.goto(board).status == 404
        assert one.teacher.goto(other.tablet.url).ok
        seen += one.teacher.content()
        assert [name for name in other.pupils if name in seen] == []
