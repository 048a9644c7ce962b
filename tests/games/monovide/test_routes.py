import csv
import io

import openpyxl
import pytest

from tablee_printables.monovide.layout import LAYOUT

QUESTION = LAYOUT.ours().question[1]


def asked(api, names=("Léa", "Sam")):
    table = api.open("monovide", names, start=False, cards="real")
    table.do(table.host, "start", first=0)
    table.do(table.tokens[0], "roll", dice=[4, 4])
    table.version = table.do(table.tokens[0], "draw_question", card=QUESTION.number)
    return table


def test_the_view_has_the_contracts_balances_and_pawns(api):
    for game in ("al-masjid", "monovide"):
        table = api.open(game, start=False)
        assert table.view()["pawns"] == [0, 0, 0]
        table.do(table.host, "start")
        seat = table.view()["turn"]
        table.do(table.host, "roll", seat=seat, dice=[3, 4])
        assert table.view()["pawns"][seat] == 7
        assert {"bank", "seat:0"} <= set(table.balances)


def test_an_open_answer_is_on_no_page_and_in_no_record_or_past_view(site):
    table = asked(site.api)
    table.do(table.host, "undo")
    table.do(table.tokens[0], "draw_question", card=QUESTION.number)
    assert table.get("/record", table.host).refusal == (403, "record_secret")
    for token in (*table.tokens, "", table.host):
        browser = site.browser()
        browser.set_cookie("tablee_device", token)
        pages = ["", "/screen", "/live/play", "/live/screen", "/history", "/report", "/report.csv"]
        urls = [f"/t/{table.id}{page}" for page in (*pages, f"/replay?at={table.version}")]
        urls += [f"/api/v1/tables/{table.id}{query}" for query in ("", f"?at={table.version}")]
        showing = [url for url in urls if QUESTION.answer in browser.get(url).text]
        assert len(showing) == (4 if token == table.host else 0), showing
    table.do(table.host, "end")
    assert QUESTION.answer.encode() in table.get("/record").content


@pytest.mark.parametrize(
    ("language", "separator", "missed"), [("fr", ";", "manquée"), ("en", ",", "missed")]
)
def test_the_report_is_the_hosts_and_names_stay_text_in_a_spreadsheet(
    site, language, separator, missed
):
    names = ("=1+1", 'a;"b",c', "007", "1/2", "@x", "Léa")
    table = asked(site.api, names)
    table.do(table.host, "judge", correct=False)

    def download(token, kind="csv"):
        headers = {"Authorization": f"Bearer {token}", "Accept-Language": language}
        return site.browser().get(f"/t/{table.id}/report.{kind}", headers=headers)

    assert download(table.tokens[0]).status_code == 403
    content = download(table.host).data
    assert content.startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator)
    assert [row[0] for row in rows] == ["'=1+1", 'a;"b",c', "007", "1/2", "'@x", "Léa"]
    assert rows[0][1:] == [
        "1",
        "1",
        QUESTION.question,
        missed,
        "",
        QUESTION.answer,
        QUESTION.reference,
    ]
    assert rows[1][1:3] == ["0", "0"]
    assert download(table.tokens[0], "xlsx").status_code == 403
    players = openpyxl.load_workbook(io.BytesIO(download(table.host, "xlsx").data)).active["A"]
    assert [(cell.value, cell.data_type) for cell in players[1:]] == [(n, "s") for n in names]
