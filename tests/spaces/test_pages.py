"""What the pages about spaces refuse, and where a key may appear."""

import re

import pytest

from tablee_printables.qr import qr_svg
from tests.support.classes import ApiClass
from tests.support.site import sql
from tests.support.tenants import new_space, signed_in


def keys_in(answer):
    return list(dict.fromkeys(re.findall(r"/\?key=([\w-]{43})", answer.json["html"])))


def refusal(answer):
    return answer.status_code, answer.json["error"]


def names(site):
    return [label.name for label in site.server.spaces.listed()]


def operator_of(site):
    return signed_in(site, site.space.credentials.owner_key)


def test_a_browser_makes_one_space_however_often_it_asks(hosted):
    browser = hosted.browser()
    (key,) = keys_in(browser.post("/space", json={"name": "CM2"}))
    assert hosted.api.request("GET", "/space", key).body["name"] == "CM2"
    assert refusal(browser.post("/space", json={"name": "CM2"})) == (409, "has_space")
    assert names(hosted) == ["CM2"]


def test_a_form_from_another_site_or_with_no_invitation_makes_no_space(hosted):
    foreign = hosted.browser().post(
        "/space", json={"name": "X"}, headers={"Origin": "http://a.test"}
    )
    assert refusal(foreign) == (403, "other_site")
    hosted.server.admission = "invited"
    assert refusal(hosted.browser().post("/space", json={"name": "X"})) == (403, "spaces_invited")
    assert names(hosted) == []


def test_no_get_makes_a_key_and_no_cache_or_referer_holds_one(hosted):
    _, key = new_space(hosted)
    browser, counting = signed_in(hosted, key), "SELECT count(*) FROM devices WHERE is_key = 1"
    before, drawn = sql(hosted, counting), qr_svg.cache_info()
    assert [browser.get(path).status_code for path in ("/", "/space", "/space/link")] == [
        200,
        200,
        405,
    ]
    assert sql(hosted, counting) == before
    shown = browser.post("/space/link")
    assert (shown.headers["Cache-Control"], qr_svg.cache_info()) == ("no-store", drawn)
    assert keys_in(browser.post("/space/link")) == keys_in(shown) != [key]
    asking = browser.get("/", query_string={"key": new_space(hosted)[1]})
    assert (asking.status_code, asking.headers["Referrer-Policy"]) == (200, "strict-origin")


@pytest.mark.parametrize(
    ("method", "path"),
    [("DELETE", "/api/v1/space"), ("PATCH", "/api/v1/space"), ("POST", "/space/key")],
)
def test_a_page_left_open_cannot_act_on_the_space_that_its_browser_went_to(hosted, method, path):
    (left, _), (_, key) = new_space(hosted, "A"), new_space(hosted, "B")
    sent = {"method": method, "query_string": {"expected": left}, "json": {"name": "C"}}
    assert refusal(signed_in(hosted, key).open(path, **sent)) == (409, "other_space")
    assert hosted.api.request("GET", "/space", key).body["name"] == "B"


def test_a_page_left_open_puts_no_table_in_the_operator_s_space(hosted):
    _, key = new_space(hosted)
    browser, bank = signed_in(hosted, key), {"game": "bank"}
    assert browser.post("/api/v1/tables", json=bank).status_code == 201
    hosted.api.request("POST", "/owner/key", key)
    assert refusal(browser.post("/api/v1/tables", json=bank)) == (403, "owner_only")
    assert hosted.space.catalogue.listings() == {}


def test_the_list_is_the_operator_s_and_names_no_pupil(hosted):
    (_, key), (other, _) = new_space(hosted, "CM2"), new_space(hosted)
    ApiClass(hosted.api, key, "Zélie\nYanis\nXavière")
    listed = operator_of(hosted).get("/spaces").text
    assert ("CM2" in listed, "Zélie" in listed) == (True, False)
    for browser in (signed_in(hosted, key), hosted.browser()):
        assert browser.get("/spaces").status_code == 403
        for path in ("/spaces", f"/spaces/{other}/key"):
            assert browser.post(path, json={"names": "X"}).status_code == 403


@pytest.mark.parametrize(
    ("lines", "error"),
    [(" \n", "space_names"), ("A\n" * 101, "space_names"), ("A\n" + "b" * 41, "space_name_unfit")],
)
def test_a_faulty_list_of_names_makes_no_space(hosted, lines, error):
    assert refusal(operator_of(hosted).post("/spaces", json={"names": lines})) == (400, error)
    assert names(hosted) == []


@pytest.mark.parametrize("lines", ["M. Roux\nM. Roux", "M. Roux\n mme durand"])
def test_the_operator_makes_no_two_spaces_of_one_name(hosted, lines):
    new_space(hosted, "Mme Durand")
    answer = operator_of(hosted).post("/spaces", json={"names": lines})
    assert (refusal(answer), names(hosted)) == ((400, "space_name_taken"), ["Mme Durand"])


def test_a_space_that_is_nearly_full_says_what_to_do(hosted):
    space_id, key = new_space(hosted)
    browser = signed_in(hosted, key)
    assert "La place va manquer" not in browser.get("/space").text
    hosted.server.space(space_id).pictures.add([b"x" * 950_000])
    page = browser.get("/space").text
    assert ("951 ko sur 1 Mo" in page, "La place va manquer" in page) == (True, True)


def test_the_first_space_has_a_page_but_no_name(hosted):
    operator = operator_of(hosted)
    assert "Vider cet espace" in operator.get("/space").text
    renamed = operator.patch("/api/v1/space", json={"name": "X"})
    assert refusal(renamed) == (409, "first_space_unnamed")
