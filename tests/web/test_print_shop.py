"""The print shop's routes."""

import json
import subprocess
import sys

import pytest
import zxingcpp

from tablee_server.app.addresses import Addresses
from tests.support.pdf import Printed
from tests.support.server import Server


@pytest.fixture
def owner(site):
    browser = site.browser()
    browser.get(f"/?key={site.space.credentials.owner_key}")
    return browser


def test_only_the_owner_gets_the_answers(site, owner):
    url = "/api/v1/print/monovide.pdf?part=answers"
    assert site.browser().get(url).json["error"] == "print_secret"
    assert site.browser().get(url).status_code == 403
    assert 'value="answers"' not in site.browser().get("/print/monovide").text
    assert 'value="answers"' in owner.get("/print/monovide").text
    assert list(Printed(owner.get(url).data).sections) == ["Livret des réponses"]
    assert site.browser().get(url).status_code == 403, "nor once the PDF is in the cache"


def test_a_pupils_whole_game_and_previews_leave_the_answers_out(site, owner, monkeypatch):
    ordered = []

    def note(_job, order):
        ordered.append({section.part.name for section in order.plan().sections})
        return {}

    monkeypatch.setattr(site.space.jobs["print"], "run", note)
    for browser in (site.browser(), owner):
        browser.get("/api/v1/print/monovide.pdf")
        browser.get("/api/v1/print/monovide/answers-back.jpg")
    assert ["answers" in names for names in ordered] == [False, False, True, True]
    assert all("questions" in names for names in ordered)


def test_the_page_counts_the_sheets_that_the_pdf_has(site):
    query = "?part=guide&part=pawns&part=mosques&sets=3&sides=fronts&paper=letter"
    assert "<b>7 feuilles</b>" in site.browser().get(f"/print/al-masjid{query}").text
    assert len(Printed(site.browser().get(f"/api/v1/print/al-masjid.pdf{query}").data).pages) == 7


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("bank.pdf", 404, "al-masjid, monovide"),
        ("monovide.pdf?paper=a3", 400, "a4, letter"),
        ("monovide.pdf?sets=many", 400, "sets"),
        ("monovide.pdf?sets=27", 400, "1 à 26"),
        ("monovide.pdf?language=la", 400, "fr, en"),
        ("monovide.pdf?part=", 400, "au moins un"),
        ("monovide.pdf?part=dice", 400, "dice"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(site, path, status, cause):
    response = site.browser().get(f"/api/v1/print/{path}")
    assert response.status_code == status
    assert cause in response.json["message"]


def test_what_was_typed_stays_text_on_the_page(site):
    page = site.browser().get("/print/monovide", query_string={"cards": '"><i>7'})
    assert "&#34;&gt;&lt;i&gt;7" in page.text
    assert "<i>7" not in page.text


def test_a_pdf_has_no_content_security_policy_and_a_page_keeps_its_own(site):
    pdf = site.browser().get("/api/v1/print/monovide.pdf?part=domus")
    assert (pdf.mimetype, pdf.headers["X-Content-Type-Options"]) == ("application/pdf", "nosniff")
    assert "Content-Security-Policy" not in pdf.headers
    for path in ("/print/monovide", "/api/v1/print/monovide.pdf?part=dice"):
        assert "default-src 'self'" in site.browser().get(path).headers["Content-Security-Policy"]


def test_the_poster_carries_the_tables_link_and_code(site):
    table = site.browser().post("/api/v1/tables", json={"game": "bank"}).json
    (page,) = Printed(site.browser().get(f"/t/{table['table']}/poster.pdf").data).pages
    (code,) = zxingcpp.read_barcodes(page.picture(per_mm=2))
    assert code.text == table["join_url"]
    assert site.space.directory.code_of(table["table"]) in page.text
    assert "WiFi" in page.text


def test_a_hosted_servers_poster_asks_for_no_wifi_and_bears_the_tables_title(site):
    site.restart(Addresses("127.0.0.1", 8642, "https://jeux.example.org"))
    table = site.api.request("POST", "/tables", json={"game": "bank", "title": "<b>Loto 🎲"}).body
    text = Printed(site.browser().get(f"/t/{table['table']}/poster.pdf").data).text
    assert ("<b>Loto" in text, "jeux.example.org" in text, "WiFi" in text) == (True, True, False)


def test_without_pango_the_server_plays_and_printing_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango-1.0-0')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Server(tmp_path / "data") as server:
        status, answer = server.call("GET", "/api/v1/print/monovide.pdf?part=domus")
        assert status == 503
        assert "install" in json.loads(answer)["message"].lower()
        assert "Pango" in json.loads(answer)["message"]
        assert server.call("POST", "/api/v1/tables", json={"game": "bank"})[0] == 201
    command = [sys.executable, "-m", "tablee_server", "print", "monovide", "-o", tmp_path / "a.pdf"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert result.returncode == 1
    assert "Printing needs Pango" in result.stderr
    assert "Traceback" not in result.stderr
