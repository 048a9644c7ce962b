"""The rules on screen: their page, the lobby, the leaflet, and the refusals that lead to them."""

import re
from dataclasses import replace

import pytest

from tablee_server.app.facts import facts_of
from tablee_server.conformance.pages import check_rules
from tablee_server.registry import BOXES, RULEBOOKS
from tablee_templates.assets import find_asset
from tablee_templates.folders import GAME_FOLDERS
from tablee_templates.messages import LANGUAGES, messages_in
from tablee_templates.rules import Rules, outline_of
from tablee_templates.translator import Translator
from tests.support.classes import ApiClass, numbered
from tests.support.other_boards import masjid_board, ovid_board
from tests.support.pages import parts, text_of
from tests.support.pdf import printed, squeezed

NAMES = ("Léa", "Sam", "Inès", "Hugo", "Zoé", "Noé")
#: With the defaults, these bring out every rule that depends on an option.
VARIANTS = {
    "al-masjid": [
        {"dice": "server", "cards": "real", "real_deal": True, "play_on": True},
        {"cards": "box"},
    ],
    "monovide": [
        {"dice": "server", "cards": "real", "answers": "spoken", "swap": True, "rounds": 9},
        {"answers": "choices", "minutes": 30, "mercy": False},
        {"cards": "box"},
    ],
    "familles": [{"log": "scores"}, {"ask_again": False, "open_book": True}],
    "rummy": [{"log": "scores", "go_out": True, "steps": 1}],
    "scorepad": [
        *({"sheet": name} for name in ("skyjo", "yams", "belote", "tarot", "7-wonders")),
        {"rounds": 5},
    ],
    "wama": [{"log": "scores"}, {"cards": "box"}],
    "bank": [
        {"currency": "écus", "salary": 0},
        {"preset": "al-masjid", "self_salary": True},
        {"preset": "monovide"},
    ],
}
#: These are about a correction, a photo, or what was typed. Any other refusal needs its rule.
NOT_FROM_A_RULE = {
    "al-masjid": "undo_the_dome",
    "bank": "reason_reserved buildings_unclear deed_name_taken deed_unchanged too_many_buildings "
    "too_many_deeds deed_moved deed_mortgage_changed deed_buildings_changed worth_changed",
    "familles": "family_not_laid family_unchanged no_such_family too_many_cards",
    "monovide": "no_question_in_books no_question_on_topics no_such_choice nothing_to_peek_at",
    "rummy": "not_a_playing_card no_such_meld nothing_to_turn_up stock_too_small no_such_round "
    "left_of_oneself mend_the_winning_round",
    "scorepad": "scorepad_unknown_row scorepad_empty scorepad_other_sheet scorepad_too_many_rows "
    "scorepad_row_twice scorepad_unnamed scorepad_too_many_sheets scorepad_unknown_sheet "
    "scorepad_other_game",
    "wama": "wama_not_ancestor wama_not_descendant wama_not_secret wama_claimed wama_twice "
    "wama_nothing_hidden wama_other_sum wama_not_entered wama_not_over wama_hand_too_large",
}


def get(site, path, token=None):
    browser = site.browser()
    if token:
        browser.set_cookie("tablee_device", token)
    page = browser.get(path, headers={"Accept-Language": "en"})
    assert page.status_code == 200, text_of(page.text)
    return page.text


def layout(site, table, token):
    (section,) = parts(get(site, f"/t/{table.id}", token), r'<section id="layout".*?</section>')
    return text_of(section)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", RULEBOOKS)
def test_every_rule_shows_at_some_table_and_each_link_has_its_target(site, game, language):
    check_rules(game)
    outline, shown = outline_of(game), set()
    for options in ({}, *VARIANTS[game]):
        table = site.api.open(game, NAMES[:3], start=False, **options)
        page = site.browser().get(f"/t/{table.id}/rules", headers={"Accept-Language": language})
        targets = set(parts(page.text, r'id="rule-(\w+)"'))
        rules = Rules(game, facts_of(RULEBOOKS[game], options, 3), Translator(language))
        cited = {rules.explaining(code) for _, rule in outline.rules for code in rule.explains}
        assert {*parts(page.text, r'data-rule="(\w+)"'), *cited} - {None} <= targets
        assert all(map(find_asset, parts(page.text, r'"/static/(pictures/[^"]+)"')))
        (introduction,) = parts(page.text, r'class="card introduction".*?</section>')
        assert introduction.count('class="drawing"') == introduction.count("<li>") >= 3
        shown |= targets
    unseen = {name for name, rule in outline.rules if not rule.when.get("paper")} - shown
    assert unseen <= {"missing_prices", "no_itikaf", "no_inferi"}  # These depend on the edition.


@pytest.mark.parametrize("game", RULEBOOKS)
def test_every_refusal_that_comes_from_a_game_s_rule_leads_to_one(game):
    keys = [key for key, _ in messages_in(GAME_FOLDERS[game])]
    codes = {key.removeprefix("refusal.") for key in keys if re.match(r"refusal\.(?!photo_)", key)}
    unexplained = {code for code in codes if not outline_of(game).explains(code)}
    assert unexplained == set(NOT_FROM_A_RULE[game].split())


def test_a_refusal_names_its_rule_and_a_shared_one_names_none(api):
    table = api.open("al-masjid")
    assert table.send(table.tokens[0], "sacrifice").body["rule"] == "sacrifice"
    assert table.send(table.tokens[1], "roll").body.keys() == {"error", "message"}


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("draw", {}),
        ("lay", {"melds": [["9S", "9H", "9C"]]}),
        ("meld", {"cards": ["9S", "9H", "9C"]}),
        ("add", {"meld": 1, "cards": ["9S"]}),
        ("discard", {"card": "9S"}),
        ("turn_up", {"card": "9S"}),
    ],
)
def test_a_score_sheet_refuses_a_card_as_such_and_never_as_awaiting_a_tally(api, command, fields):
    table = api.open("rummy", log="scores")
    for token in table.tokens:
        refused = table.send(token, command, **fields).body
        assert (refused["error"], refused["rule"]) == ("score_sheet_only", "log_scores")


@pytest.mark.parametrize(
    ("game", "options", "said", "unsaid"),
    [
        ("al-masjid", {"dice": "server"}, "Tablée rolls them", "Take two dice"),
        ("monovide", {"starting_cash": 48}, "Everyone has 48 sestertii", "24 sestertii"),
        ("monovide", {"rounds": 12}, "stops after 12 rounds", "The last one left wins"),
        ("monovide", {"mercy": False}, "The fourth right answer", "After six turns"),
        ("monovide", {"cards": "box"}, "a question from your box", "and Tablée marks it"),
        ("familles", {"ask_again": False}, "Once the pile is gone", "whomever you like"),
        ("rummy", {"steps": 5, "go_out": True}, "lay step 5 and empty your hand", "Step 6"),
        ("wama", {"cards": "box", "secret_points": 8}, "the secret one 8", "photo"),
        ("bank", {"currency": "<b>"}, "currency: <b>", "dinars"),
    ],
)
def test_a_table_s_rules_follow_its_options(site, game, options, said, unsaid):
    table = site.api.open(game, **options)
    text = text_of(get(site, f"/t/{table.id}/rules"))
    assert said in text
    assert unsaid not in text


def test_the_rules_follow_the_board_of_an_edition():
    rulebook = replace(RULEBOOKS["al-masjid"], edition=lambda: masjid_board("SaaFbbbIccDG"))
    rules = Rules("al-masjid", facts_of(rulebook, {}, 3), Translator("en"))
    texts = {one.name: one.text for name in rules.sections for one in rules.paragraphs(name)}
    assert "everyone 2 for free, which leaves 1 for sale" in texts["server_deal"]
    assert texts.keys() & {"itikaf", "visit", "reward", "missing_prices"} == {
        "itikaf",
        "missing_prices",
    }


@pytest.mark.parametrize(
    ("game", "board", "with_it", "without_it", "said"),
    [
        ("al-masjid", masjid_board, "SaaFbbbIccDG", "SaaFbbbcccDG", "where your pawn stands"),
        ("monovide", ovid_board, "SaaFbbbIccFG", "SaaFbbbcccFG", "go down where you stand"),
    ],
)
def test_the_rules_say_where_a_pawn_is_sent_on_a_board_with_no_square_for_it(
    game, board, with_it, without_it, said
):
    def squares_on(spelling):
        rulebook = replace(RULEBOOKS[game], edition=lambda: board(spelling))
        rules = Rules(game, facts_of(rulebook, {}, 3), Translator("en"))
        return " ".join(one.text for one in rules.paragraphs("squares"))

    assert said in squares_on(without_it)
    assert said not in squares_on(with_it)


def test_from_the_home_page_the_rules_are_those_of_a_table_opened_there(site):
    assert parts(get(site, "/"), r'href="/rules/([\w-]+)"') == list(RULEBOOKS)
    assert "At its end, tick who laid their step" in text_of(get(site, "/rules/rummy"))
    assert "Shuffle 3 decks" in text_of(get(site, "/rules/rummy?players=5"))
    assert "The table for 6 players" in text_of(get(site, "/rules/rummy?players=99"))
    assert site.browser().get("/rules/chess").status_code == 404


@pytest.mark.parametrize(
    ("game", "with_three", "with_five"),
    [
        ("al-masjid", "everyone 4 for free, which leaves 12", "3 for free, which leaves 9"),
        ("monovide", "Stand 3 pawns", "Stand 5 pawns"),
        ("familles", "the pile, of 24 cards", "the pile, of 12 cards"),
        ("rummy", "The other 68 make the stock", "The other 96 make the stock"),
        ("wama", "the pile, of 76 cards", "the pile, of 68 cards"),
    ],
)
def test_the_lobby_lays_the_table_out_for_those_who_joined(site, game, with_three, with_five):
    table = site.api.open(game, NAMES[:3], start=False)
    assert with_three in layout(site, table, table.tokens[0])
    for name in NAMES[3:5]:
        table.post("/seats", name=name)
    for token in (table.host, table.tokens[0]):
        assert with_five in layout(site, table, token)
        assert "The game in a minute" in get(site, f"/t/{table.id}", token)


def test_a_lobby_counts_its_players_only_once_there_are_enough(site):
    table = site.api.open(names=(), start=False)
    assert "Setting the table" in text_of(get(site, f"/t/{table.id}", table.host))
    table.post("/seats", name="Léa")
    assert "The table for 1 player" in text_of(get(site, f"/t/{table.id}", table.host))


def test_a_class_s_table_is_laid_out_for_its_pupils_before_they_have_seats(site):
    room = ApiClass(site.api, site.space.credentials.owner_key, numbered(5), game="monovide")
    room.equip(1)
    table = room.table(1)
    assert "Stand 5 pawns" in layout(site, table, room.devices[1])
    assert "Stand 5 pawns" in text_of(get(site, f"/t/{table.id}/rules", room.devices[1]))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", BOXES)
def test_the_leaflet_prints_every_rule_that_holds_at_any_table(game, language):
    leaflet = squeezed(printed(game, parts=("rules",), language=language).text)
    rules = Rules(game, facts_of(RULEBOOKS[game], {}, 4), Translator(language))
    common = [name for name, rule in outline_of(game).rules if not rule.when]
    assert len(common) > 5
    assert [name for name in common if squeezed(rules.word(name)) not in leaflet] == []
