"""What a box lets people choose: in the engine, in the shop and on the command line."""

import pytest
from click.testing import CliRunner

from tablee_printables.press.choices import BoxChoice, Pick, settle
from tablee_printables.press.unprintable import Unprintable
from tablee_server.cli.printing import print_
from tablee_templates.messages import LANGUAGES
from tablee_templates.translator import Translator

FAMILIES = BoxChoice(
    "families",
    (Pick("1", "Pays d’Europe", "Géo"), Pick("2", "Eau, air", "Géo"), Pick("3", "1", "Nombres")),
    several=True,
)
SIZE = BoxChoice("size", (Pick("small"), Pick("large")))


def test_by_default_all_of_several_are_chosen_or_else_the_first():
    assert settle([FAMILIES, SIZE], []) == {"families": ("1", "2", "3"), "size": ("small",)}
    assert settle([SIZE], ["size=", "size=large"]) == {"size": ("large",)}


@pytest.mark.parametrize(
    ("asked", "values"),
    [
        (["families=3,1"], ("1", "3")),
        (["families=", "families=3", "families=2", "families=3"], ("2", "3")),
        (["Families = GEO"], ("1", "2")),
        (["families= pays  d'europe , nombres,"], ("1", "3")),
        (["families=Eau, air"], ("2",)),
        (["families=1"], ("1",)),
    ],
)
def test_picks_are_named_by_value_label_or_group_as_people_type_them(asked, values):
    assert settle([FAMILIES], asked) == {"families": values}


@pytest.mark.parametrize(
    ("choices", "asked", "code"),
    [
        ([FAMILIES], "families=1,9", "print_pick"),
        ([FAMILIES], "families=", "print_pick_some"),
        ([FAMILIES], "decks=3", "print_choice"),
        ([BoxChoice("families", FAMILIES.picks)], "families=1,2", "print_pick_one"),
        ([], "families=1", "print_no_choice"),
    ],
)
def test_a_choice_that_makes_no_sense_is_refused_in_words(choices, asked, code):
    with pytest.raises(Unprintable) as refused:
        settle(choices, [asked])
    assert refused.value.code == code
    assert all(Translator(one)(f"refusal.{code}", **refused.value.values) for one in LANGUAGES)


def test_the_command_counts_the_chosen_cards_and_lists_the_families_after_a_mistake():
    def run(families):
        return CliRunner().invoke(print_, ["familles", "--dry-run", "--choose", families])

    assert "54 cards" in run("families=1,numération").output
    mistaken = run("families=Dinosaures")
    assert (mistaken.exit_code, "1 (Dieux égyptiens)" in mistaken.output) == (1, True)


def test_the_shop_ticks_what_was_chosen_and_explains_an_empty_choice(site):
    browser = site.browser()
    page = browser.get("/print/familles?part=families&choose=families=2&choose=families=5").text
    assert ('value="families=2" checked' in page, 'value="families=1" checked' in page) == (
        True, False,
    )  # fmt: skip
    assert "<b>2 feuilles</b>" in page
    assert "au moins un choix" in browser.get("/print/familles?part=rules&choose=families=").text
    refused = browser.get("/api/v1/print/familles.pdf?choose=families=99")
    assert (refused.status_code, refused.json["error"]) == (400, "print_pick")
