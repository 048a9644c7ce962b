import re
from pathlib import Path
from string import Formatter

import pytest

import tablee_server
from tablee_server.registry import RULEBOOKS
from tablee_templates.messages import LANGUAGES, messages
from tablee_templates.translator import Translator

NAMES = ("<script>{{7*7}}", "\"'><img src=x>", "مريم {seat}")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", RULEBOOKS)
def test_every_page_shows_for_every_role_and_names_stay_text(site, game, language):
    table = site.api.open(game, NAMES, start=False)
    shared = table.post("/requests", table.host, shared=True).body["token"]
    waiting = table.post("/requests", seat=0).body["token"]
    paths = ["", "/screen", "/history", "/replay", "/replay?seat=0&kind=table"]
    for command in ("start", "pause", "end", None):
        for token in (table.host, table.tokens[0], shared, waiting, ""):
            browser = site.browser()
            browser.set_cookie("tablee_device", token)
            browser.get(f"/language/{language}")
            for url in ("/", *(f"/t/{table.id}{path}" for path in paths)):
                page = browser.get(url)
                assert (page.status_code, f'<html lang="{language}"' in page.text) == (200, True)
                assert "<script>" not in page.text
                assert "<img src=x" not in page.text
        if command:
            table.do(table.host, command)
        if command == "start" and RULEBOOKS[game].has_bank:
            paths += ["/payments?from=bank&to=seat:0", "/statement/bank"]
    assert "&lt;script&gt;{{7*7}}" in browser.get(f"/t/{table.id}/history").text


def test_a_long_history_comes_in_pages(site):
    table, browser = site.api.open(), site.browser()
    for _ in range(210):
        table.do(table.host, "salary", seat=0)
    latest = browser.get(f"/t/{table.id}/history").text
    older = browser.get(f"/t/{table.id}/history" + re.search(r"\?before=\d+", latest)[0]).text
    assert (latest.count("(salaire)"), older.count("(salaire)")) == (200, 10)


@pytest.mark.parametrize("back", ["//elsewhere.test", "https://elsewhere.test", "/\\x", "/\t/x"])
def test_choosing_a_language_never_leads_off_the_site(site, back):
    assert site.browser().get("/language/en", query_string={"back": back}).location == "/"


@pytest.mark.parametrize("name", ["../assets.py", "pictures/../x.svg", "css/none.css"])
def test_only_assets_are_served_as_assets(site, name):
    assert site.browser().get(f"/static/{name}").status_code == 404


def test_each_message_has_the_same_blanks_in_every_language():
    def blanks(language):
        texts = messages(language).items()
        return {key: {part[1] for part in Formatter().parse(text)} - {None} for key, text in texts}

    assert blanks("fr") == blanks("en")


def test_every_refusal_that_the_code_raises_has_its_words():
    source = "".join(
        p.read_text("utf-8") for p in Path(tablee_server.__file__).parent.rglob("*.py")
    )
    kinds = "Refusal|Malformed|Unidentified|Forbidden|Missing|TooFast|TooLarge|Unavailable"
    codes = set(re.findall(rf'(?:(?:{kinds})\(\s*|if_unknown=)"(\w+)"', source))
    assert len(codes) > 50
    assert {code for code in codes if f"refusal.{code}" not in messages("fr")} == set()


@pytest.mark.parametrize(
    ("say", "amount", "text"),
    [
        (Translator("fr", currency="dinar"), 1400, "1 400 dinars"),
        (Translator("en", currency="dinar"), 1, "1 dinar"),
        (Translator("en", currency="roman"), 0, "0 sestertii"),
        (Translator("en", currency="roman"), 3, "1 aureus and 1 sestertius"),
        (Translator("fr", currency="roman"), -24, "−12 aurei"),
        (Translator("en", currency_name="{x}"), 2000, "2,000 {x}"),
    ],
)
def test_sums_read_well(say, amount, text):
    assert say.money(amount).replace("\u00a0", " ") == text


def test_french_elides_before_a_vowel():
    say = Translator("fr", {0: "Inès", 1: "Hugo"})
    assert [say("refusal.awaiting_roll", seat=seat) for seat in (0, 1)] == [
        "On attend qu’Inès lance les dés.",
        "On attend que Hugo lance les dés.",
    ]
