"""A copy of an edition, sent to another space by link."""

import io
from urllib.parse import urlsplit

import pytest

from tablee_server.store.editions import Editions
from tests.support.databases import rows_of
from tests.support.owner import QUESTION, Owner
from tests.support.records import without_workers
from tests.support.tenants import new_space, png, signed_in


class Teacher(Owner):
    def __init__(self, site):
        self.site = site
        self.id, self.key = new_space(site)

    def illustrated(self, name="5e B"):
        upload = {"file": (io.BytesIO(png(1)), "a.png")}
        self.picture = self.request("POST", "/pictures", data=upload).body["picture"]
        card = {"text": "Zut", "effect": "nothing", "picture": self.picture}
        return self.save(name=name, fortuna=[card], questions=[QUESTION])

    def link(self, edition):
        made = self.request("POST", f"/editions/{edition}/links")
        assert made.status == 201, made.body
        return made.body

    def accept(self, link):
        return self.request("POST", "/edition-copies", json={"token": link["token"]})

    def names(self):
        return [one["name"] for one in self.request("GET", "/editions").body["editions"]]


def visit(browser, link):
    parts = urlsplit(link["link"])
    return browser.get(parts.path, query_string=parts.query)


@pytest.mark.parametrize(
    "place", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)], indirect=True
)
def test_the_copy_is_whole_and_outlives_the_sender_s_space(sites, place):
    sender, colleague = map(Teacher, sites)
    edition = sender.illustrated()
    tables, link = sender.tables(edition), sender.link(edition)
    assert link["token"] not in repr(rows_of(place))
    assert "1 lien en attente" in signed_in(sender.site, sender.key).get("/editions").text
    copy = colleague.accept(link)
    assert (copy.status, copy.body["name"]) == (201, "5e B")
    sender.request("DELETE", "/space")
    assert colleague.tables(copy.body["id"]) == tables
    assert colleague.site.server.space(colleague.id).pictures.get(sender.picture)


def test_a_link_shows_no_answer_and_is_worthless_once_it_has_been_used(hosted):
    sender, colleague, pupil = (Teacher(hosted) for _ in range(3))
    link = sender.link(sender.save())
    for browser in (hosted.browser(), *(signed_in(hosted, one.key) for one in (sender, pupil))):
        page = visit(browser, link)
        assert ("5e B" in page.text, "Icare" in page.text) == (True, False)
        assert page.headers["Referrer-Policy"] == "strict-origin"
    guest = hosted.api.request("POST", "/edition-copies", json={"token": link["token"]})
    assert guest.refusal == (403, "owner_only")
    assert sender.accept(link).refusal == (409, "own_edition_link")
    assert colleague.accept(link).status == 201
    assert pupil.accept(link).refusal == (404, "unknown_edition_link")
    assert visit(hosted.browser(), link).status_code == 404


@pytest.mark.parametrize("path", ["/editions/{}/links", "/editions/{}", "/space"])
def test_a_link_ends_when_it_is_withdrawn_or_its_edition_goes(hosted, path):
    sender, colleague = Teacher(hosted), Teacher(hosted)
    edition = sender.save()
    link = sender.link(edition)
    assert sender.request("DELETE", path.format(edition)).status == 200
    assert colleague.accept(link).refusal == (404, "unknown_edition_link")


def test_a_link_that_is_withdrawn_while_it_is_being_used_gives_nothing(hosted, monkeypatch):
    sender, colleague = Teacher(hosted), Teacher(hosted)
    edition, save = sender.illustrated(), Editions.save
    link = sender.link(edition)

    def overtaken(*arguments):
        hosted.server.space(sender.id).edition_links.withdraw(edition)
        return save(*arguments)

    monkeypatch.setattr(Editions, "save", overtaken)
    assert colleague.accept(link).refusal == (404, "unknown_edition_link")
    assert (colleague.names(), hosted.server.space(colleague.id).pictures.known()) == ([], set())


def test_a_name_that_is_taken_gets_a_number(hosted):
    sender, colleague = Teacher(hosted), Teacher(hosted)
    edition = sender.save(name="r" * 40)
    colleague.save(name="R" * 40)
    names = [colleague.accept(sender.link(edition)).body["name"] for _ in range(2)]
    assert names == ["r" * 36 + " (2)", "r" * 36 + " (3)"]


def test_a_full_space_takes_nothing_and_the_link_waits(hosted):
    sender, colleague = Teacher(hosted), Teacher(hosted)
    link = sender.link(sender.illustrated())
    full = hosted.server.space(colleague.id)
    picture = hosted.server.space(sender.id).pictures.weight([sender.picture])
    filler = full.pictures.add([b"x" * (full.storage.quota - picture - 100)])
    assert colleague.accept(link).refusal == (409, "space_full")
    assert full.pictures.known() == set(filler)
    full.pictures.drop_spare(filler)
    assert colleague.accept(link).status == 201


def test_a_server_without_spaces_offers_no_link(site):
    owner = Owner(without_workers(site))
    assert owner.request("POST", f"/editions/{owner.save()}/links").refusal == (404, "no_spaces")
    assert "Envoyer une copie" not in signed_in(site, owner.key).get("/editions").text
