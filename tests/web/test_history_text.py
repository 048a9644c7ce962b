"""Each line of a view's history comes in words."""

from tablee_projections.table import UNDO_REACH
from tablee_server.simulation.runner import play
from tablee_server.views.history import HistoryCache
from tests.support.pages import text_of

ENGLISH = {"Accept-Language": "en-GB,en;q=0.9"}


def texts(table, path="", **arguments):
    return [line["text"] for line in table.get(path, **arguments).body["history"]]


def test_the_text_follows_the_reader_s_language_now_and_in_the_past(api):
    table = api.open()
    paid = table.pay(table.tokens[0], "seat:0", "seat:1", 1200).body["version"]
    table.do(table.host, "pause")
    assert texts(table)[1] == "Léa verse 1\u00a0200 à Sam."
    assert texts(table, headers=ENGLISH)[1] == "Léa pays 1,200 to Sam."
    assert texts(table, f"?at={paid}", headers=ENGLISH)[0] == "Léa pays 1,200 to Sam."


def test_lines_that_are_kept_read_as_fresh_ones_do_after_an_undo_or_a_new_name():
    cache, compared = HistoryCache(), []

    def compare(sim):
        for language in ("fr", "en"):
            assert cache.worded(sim.table, language) == HistoryCache().worded(sim.table, language)
        compared.append(sim.table.version)

    sim = play("bank", 3, "words", compare)
    sim.host("undo")
    sim.host("undo")
    for seat in sim.state.playing:
        sim.host("restyle", seat=seat, name=f"Renamed {seat}")
    assert len(compared) > 30


def test_a_new_name_is_told_with_the_old_one_however_long_ago_that_was_given(site):
    table = site.api.open()
    for _ in range(UNDO_REACH // 2 + 1):
        table.do(table.host, "pause")
        table.do(table.host, "resume")
    for change in ({"name": "Zoé"}, {"colour": "teal"}, {"name": "Lou"}):
        table.do(table.tokens[0], "restyle", **change)
    told = ["Zoé is now called Lou.", "Zoé takes another pawn.", "Léa is now called Zoé."]
    assert texts(table, headers=ENGLISH)[:3] == told
    whole = text_of(site.browser().get(f"/t/{table.id}/history", headers=ENGLISH).text)
    assert all(line in whole for line in told)
