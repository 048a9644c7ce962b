"""The audit on the web, and the fingerprint on the phones."""

import ctypes
import re

import gevent
import pytest
from pypdfium2 import raw

from tablee_events.record import read_record
from tablee_server.registry import RULEBOOKS
from tablee_templates.spelling import spelt
from tests.support.pdf import Printed
from tests.support.records import TABLES, honest, without_workers
from tests.support.site import sql


def page(site, path, token="", language="fr"):
    browser = site.browser()
    browser.set_cookie("tablee_device", token)
    answer = browser.get(path, headers={"Accept-Language": language})
    assert answer.status_code == 200, answer.text
    return answer.text


def shown_fingerprints(html):
    lists = re.findall(r'<ol class="words" lang="fr" translate="no">(.*?)</ol>', html)
    return [tuple(re.findall("<li>(.*?)</li>", words)) for words in lists]


def first_link(document):
    first_page, link, address = document[0], raw.FPDF_LINK(), ctypes.create_string_buffer(200)
    assert raw.FPDFLink_Enumerate(first_page, ctypes.c_int(0), link)
    raw.FPDFAction_GetURIPath(document, raw.FPDFLink_GetAction(link), address, len(address))
    return address.value.decode()


def last_hash(table):
    return list(read_record(table.get("/record").content))[-1].hash


def correct(table, seat, reason="oubli"):
    ends = {"from": "bank", "to": f"seat:{seat}"}
    return table.do(table.host, "correct_money", **ends, amount=5, reason=reason)


@pytest.mark.parametrize("game", TABLES)
def test_every_games_page_opens_with_its_verdict_and_its_fingerprint(site, game):
    without_workers(site).space.log.append("t", honest(game).entries)
    for language, verdict in (("fr", "Tout est en ordre."), ("en", "All is in order.")):
        html = page(site, "/t/t/audit", language=language)
        assert re.search("<main.*?<h2>(.*?)</h2>", html, re.DOTALL)[1] == verdict
        assert shown_fingerprints(html) == [spelt(honest(game).table.hash)]


def test_each_finding_links_to_its_moment_and_users_text_stays_text(site):
    table = without_workers(site).api.open(names=("<i>Léa", "Sam"))
    correction = correct(table, 0, "<script>{x}") - 1
    undo = table.do(table.host, "undo")
    html = page(site, f"/t/{table.id}/audit")
    links = re.findall(r'class="chip" href="(.*?)"', html)
    assert links == [f"/t/{table.id}/replay?at={version}" for version in (correction, undo)]
    assert ("&lt;script&gt;{x}" in html, "<script>" in html, "<i>" in html) == (True, False, False)
    assert [f["kind"] for f in table.get("/audit").body["findings"]] == ["correction", "undo"]


def test_all_phones_show_the_same_words_at_the_end_whatever_their_language(site):
    table = site.api.open()
    assert shown_fingerprints(page(site, f"/t/{table.id}", table.tokens[0])) == []
    table.do(table.host, "salary", seat=0)
    table.do(table.host, "pay", **{"from": "seat:0"}, to="bank", amount=200)
    table.do(table.host, "end")
    at_the_end = spelt(last_hash(table))
    for token, language in zip(table.tokens, ("fr", "en", "de"), strict=True):
        assert shown_fingerprints(page(site, f"/t/{table.id}", token, language)) == [at_the_end]
    correct(table, 1)
    both = [spelt(last_hash(table)), at_the_end]
    assert shown_fingerprints(page(site, f"/t/{table.id}", table.tokens[0])) == both
    assert table.view()["winners"] == [1]


def test_during_a_game_the_page_depends_on_no_secret(site):
    """Two tables that differ by every secret and every hash, but look alike, read alike."""
    without_workers(site)
    pages = set()
    for _ in range(2):
        table = site.api.open("monovide", start=False)
        table.do(table.host, "start", first=0)
        table.do(table.tokens[0], "roll", dice=[4, 4])
        assert table.view()["question"]
        correct(table, 1)
        html = page(site, f"/t/{table.id}/audit") + table.get("/audit").content.decode()
        pages.add(re.sub(rf"{table.id}|\d\d:\d\d", "", html))
    assert len(pages) == 1


def test_during_7_familles_the_page_neither_recalls_an_ask_nor_deduces_a_hand(site):
    table = without_workers(site).api.open("familles")
    edition = RULEBOOKS["familles"].edition()
    cards = [edition.card[c] for family in table.view()["families"] for c in family["cards"]]
    asker = table.view()["turn"]
    other = (asker + 1) % 3

    def ask(seat, target, card, has):
        table.do(table.host, "ask", seat=seat, target=target, card=card.number)
        table.do(table.host, "answer", seat=target, has=has)

    before = table.view()["version"]
    ask(asker, other, cards[7], has=True)
    table.do(table.host, "undo", to=before)
    ask(asker, other, cards[0], has=True)
    ask(asker, other, cards[0], has=True)
    ask(asker, other, cards[13], has=False)
    during = page(site, f"/t/{table.id}/audit")
    assert "Annulation" in during
    assert [word for word in (cards[7].name, cards[0].name, "ontradiction") if word in during] == []
    table.do(table.host, "end")
    after = page(site, f"/t/{table.id}/audit")
    assert [
        word for word in (cards[7].name, cards[0].name, "ontradiction") if word not in after
    ] == []


def test_during_wama_the_audit_does_not_say_who_changed_or_shares_a_secret_objective(site):
    table = without_workers(site).api.open("wama", start=False)
    table.do(table.host, "start", deal="real")
    first, second, *_ = RULEBOOKS["wama"].edition().secret
    for seat, card in ((0, first), (0, second), (1, second)):
        table.do(table.tokens[seat], "tell_secret", card=card)
    assert table.get("/audit").body["findings"] == []
    table.do(table.host, "end")
    kinds = [finding["kind"] for finding in table.get("/audit").body["findings"]]
    assert kinds == ["secret_changed", "contradiction"]


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM stored_events",
        "UPDATE stored_events SET state = x'ff'",
        "UPDATE stored_events SET state = CAST(replace(state, ':1500', ':9500') AS BLOB)",
    ],
)
def test_a_table_damaged_on_the_disk_gets_a_finding_at_the_right_event(site, harm):
    table = site.api.open()
    sql(site, f"{harm} WHERE originator_id = ? AND originator_version = 8", table.id)
    site.restart()
    assert "n’est pas intact" in page(without_workers(site), f"/t/{table.id}/audit")
    assert [(f["kind"], f["versions"]) for f in table.get("/audit").body["findings"]] == [
        ("chain", [8])
    ]


def test_moves_are_answered_while_an_audit_runs_and_its_pdf_links_to_the_replay(site):
    table, other = site.api.open(), site.api.open()
    version = correct(table, 0) - 1
    auditing = gevent.spawn(site.browser().get, f"/t/{table.id}/audit.pdf")
    gevent.sleep(0)
    other.do(other.host, "salary", seat=0)
    assert not auditing.ready()
    document = Printed(auditing.get(timeout=120).data).document
    assert f"/t/{table.id}/replay?at={version}" in first_link(document)


def test_an_unknown_table_has_no_audit(site):
    assert site.browser().get("/t/nothing/audit").status_code == 404


def test_the_summary_names_the_table_by_its_title_and_then_its_game(site):
    table = site.api.open(start=False)
    assert "<small>La banque · " in page(site, f"/t/{table.id}/audit", table.host)
    table.do(table.host, "retitle", title="<Dimanche>")
    assert "<small>&lt;Dimanche&gt; · La banque · " in page(
        site, f"/t/{table.id}/audit", table.host
    )
