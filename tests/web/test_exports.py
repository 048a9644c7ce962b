import csv
import io
from collections import Counter
from datetime import datetime

import pytest

from tests.support.records import TABLES, honest
from tests.support.stored import store

NAMES = ("=1+1", 'a;"b",c', "007", "1/2", "مريم", "Léa")
AS_TEXT = ["'=1+1", 'a;"b",c', "007", "1/2", "مريم", "Léa"]


def download(site, table_id, sheet, language="en"):
    answer = site.browser().get(f"/t/{table_id}/{sheet}.csv", headers={"Accept-Language": language})
    assert answer.data.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(answer.data.decode("utf-8-sig"))
    # Whatever is not quoted is read as a number.
    separator = ";" if language == "fr" else ","
    return list(csv.reader(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC))


@pytest.mark.parametrize("language", ["fr", "en"])
def test_names_and_reasons_stay_text_while_sums_and_times_do_not(site, language):
    table = site.api.open(names=NAMES, currency="@x")
    table.pay(table.tokens[0], "seat:0", "seat:4", 1200, reason="-2+3")
    _, *stakes, paid = download(site, table.id, "ledger", language)
    assert [row[3] for row in stakes] == AS_TEXT
    assert paid[2:] == ["'=1+1", "مريم", 1200, "'-2+3", "'=1+1", 300, 2700, "", ""]
    assert datetime.fromisoformat(paid[1]).astimezone() <= datetime.now().astimezone()
    heading, _, last = download(site, table.id, "scores", language)
    assert heading[2:-1] == AS_TEXT
    assert last[2:-1] == [300, 1500, 1500, 1500, 2700, 1500]
    assert last[-1].startswith("'=1+1")


def test_an_undone_payment_is_listed_but_adds_to_no_total(site):
    table = site.api.open()
    table.pay(table.tokens[0], "seat:0", "seat:1", 70)
    table.do(table.host, "undo")
    heading, *_, undone = download(site, table.id, "ledger")
    row = dict(zip(heading, undone, strict=True))
    assert (row["Amount"], row["Amount undone"], bool(row["Undone at"])) == ("", 70, True)
    assert [row[2:-1] for row in download(site, table.id, "scores")[1:]] == [[1500] * 3]


@pytest.mark.parametrize("game", TABLES)
def test_the_files_add_up_to_how_the_game_ended(site, game):
    sim = honest(game)
    table_id, labels = store(site.data, sim.entries), sim.table.roster.labels()
    scores = {labels[seat]: score for seat, score in sim.state.scores.items()}
    heading, *_, last = download(site, table_id, "scores")
    assert dict(zip(heading, last, strict=True)).items() >= scores.items()
    if sim.table.ledger is None:
        assert site.browser().get(f"/t/{table_id}/ledger.csv").status_code == 404
        return
    held = Counter()
    for _, _, source, target, amount, *_ in download(site, table_id, "ledger")[1:]:
        held.update({source: -(amount or 0), target: amount or 0})
    assert {name: held[name] for name in scores} == scores
