"""A value that is not among those that a field takes is refused with the list."""

import pytest

from tests.support.cli import tablee

ENGLISH = {"Accept-Language": "en"}


@pytest.mark.parametrize("preset", ["monopoly", 5, None])
def test_an_option(api, preset):
    body = {"game": "bank", "options": {"preset": preset}}
    assert api.request("POST", "/tables", headers=ENGLISH, json=body).body == {
        "error": "field_invalid",
        "allowed": ["al-masjid", "free", "monovide"],
        "message": "The value of “preset” is not valid. It may be: al-masjid, free, monovide.",
    }


def test_a_field_that_may_be_left_out_and_one_inside_a_list(api):
    table = api.open(names=(), start=False)
    alone = table.send(table.host, "add_seat", name="Léa", colour="plaid").body
    inside = table.send(table.host, "add_seats", people=[{"name": "Léa", "colour": "plaid"}]).body
    assert "red" in alone["allowed"]
    assert inside == alone


def test_an_item_of_a_list(api):
    table = api.open("scorepad", sheet="tarot")
    deal = {"taker": 0, "contract": "garde", "oudlers": 1, "points": 50}
    refused = table.send(table.host, "deal", **deal, handfuls=["single", "huge"]).body
    assert refused["allowed"] == ["double", "single", "triple"]
    assert "allowed" not in table.send(table.host, "deal", **deal, handfuls="single").body


def test_a_print_option(api):
    refused = api.request("GET", "/print/wama.pdf?paper=a5").body
    assert (refused["error"], refused["allowed"]) == ("print_option", ["a4", "letter"])


def test_a_field_that_takes_any_text_lists_nothing(api):
    refused = api.request("POST", "/tables", json={"game": "bank", "title": 5}).body
    assert (refused["error"], "allowed" in refused) == ("field_invalid", False)


def test_the_command_line():
    assert "It may be: al-masjid, free" in tablee("simulate", "bank", "--option", "preset=x").output
