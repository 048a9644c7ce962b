import re
from html import unescape

import gevent
import pytest
from msgspec.structs import replace

from tablee_events.record import read_record
from tablee_projections.chart import MOST_SAMPLES, chart_of, round_figures
from tablee_projections.view import view_of
from tablee_server.jobs import slices
from tablee_server.simulation.runner import play
from tablee_server.views.table import VISITOR, as_json, common_json
from tablee_server.web.routes.replay import view_then
from tests.games.monovide.test_routes import QUESTION, asked
from tests.support.pages import parts, text_of
from tests.support.records import TABLES, events_of, honest, resealed, simulated
from tests.support.stored import store


def shown(page):
    return int(re.search(r'id="replay"[^>]*data-version="(\d+)"', page.text)[1])


def steps(page):
    links = re.findall(r'id="step-(\w+)"[^>]*href="[^"]*at=(\d+)', page.text)
    return {name: int(version) for name, version in links}


def story(page):
    return [text_of(row) for row in parts(page.text, r'<li id="move-.*?<p>(.*?)(?:<small>|</p>)')]


@pytest.mark.parametrize("game", TABLES)
def test_the_replay_at_each_command_boundary_is_the_view_that_was_live_then(site, game):
    live = {}

    def watch(sim):
        live[sim.table.version] = sim.table

    sim = simulated(game, watch)
    # The end and the move before it are undone, so the game is under way and shows no more.
    for command in ("undo", "undo"):
        sim.host(command)
    table_id = store(site.data, sim.entries)
    timeline = site.space.timelines.of(table_id)
    assert [move.end for move in timeline.moves] == list(live)
    for index, table in enumerate(live.values()):
        assert view_then(timeline, index) == view_of(table, table.viewer(VISITOR))

    sim.host("end")
    site.space.archive.delete(table_id)  # It is under way, and would keep the answers.
    table_id, browser = store(site.data, sim.entries), site.browser()
    timeline = site.space.timelines.of(table_id)
    for index in range(timeline.start, len(live), len(live) // 6 + 1):
        move = timeline.moves[index]
        table = live[move.end]
        public = table.viewer(VISITOR)
        assert view_then(timeline, index) == view_of(table, replace(public, hindsight=True))
        assert shown(browser.get(f"/t/{table_id}/replay?at={move.version}")) == move.end
        past = browser.get(f"/api/v1/tables/{table_id}?at={move.end}")
        assert past.data == as_json(view_of(table, public), common_json(table, "fr"))


def test_a_link_to_any_event_of_a_move_shows_that_move(site):
    table, browser = site.api.open(), site.browser()
    start = table.view()["version"]
    end = table.pay(table.tokens[0], "seat:0", "everyone", 10).body["version"]
    assert end == start + 2
    for version in (start + 1, end):
        page = browser.get(f"/t/{table.id}/replay?at={version}")
        assert shown(page) == end
        assert text_of(parts(page.text, r'id="caption".*?</small>(.*?)</p>')[0]) == (
            "Sam et Inès reçoivent chacun 10 de Léa."
        )
    assert table.get(f"?at={start + 1}").body["version"] == start
    assert shown(browser.get(f"/t/{table.id}/replay?at=1")) == start


def test_a_step_is_a_move_or_a_turn(site):
    table, browser = site.api.open("al-masjid", start=False), site.browser()
    start = table.do(table.host, "start", first=0)
    paused, resumed = (table.do(table.host, command) for command in ("pause", "resume"))
    second, third = (table.do(table.host, "skip") for _ in range(2))
    end = table.do(table.host, "end")

    def at(version):
        return steps(browser.get(f"/t/{table.id}/replay?at={version}"))

    assert at(start) == {"next": paused, "next_turn": second, "last": end}
    assert (at(second)["previous"], at(second)["previous_turn"]) == (resumed, start)
    assert (at(second)["next_turn"], at(third)["next_turn"]) == (third, end)
    assert at(end) == {"first": start, "previous": third, "previous_turn": third}
    assert "step-next_turn" not in browser.get(f"/t/{site.api.open().id}/replay").text


@pytest.mark.parametrize("page", ["replay", "history"])
def test_the_history_is_filtered_by_player_and_kind_and_strikes_out_what_was_undone(site, page):
    table, browser = site.api.open(), site.browser()
    table.pay(table.tokens[0], "seat:0", "seat:1", 10)
    table.pay(table.tokens[2], "seat:2", "bank", 20)
    table.do(table.tokens[2], "undo")

    def told(query):
        return set(story(browser.get(f"/t/{table.id}/{page}?{query}")))

    assert told("seat=1&kind=payment") >= {"Léa verse 10 à Sam."}
    assert not any("Inès verse" in sentence for sentence in told("seat=1&kind="))
    assert told("seat=2&kind=undo") == {"Annulé : Inès verse 20 à la banque."}
    assert told("seat=0&kind=undo") == told("kind=roll") == set()
    assert "Inès verse 20 à la banque. annulé" in told("kind=payment")
    struck = parts(browser.get(f"/t/{table.id}/{page}?kind=payment").text, "<s>(.*?)</s>")
    assert [text_of(one) for one in struck] == ["Inès verse 20 à la banque."]


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("at=999", 404, "999"),
        ("at=-1", 400, "at"),
        ("seat=7", 404, "7"),
        ("seat=Léa", 400, "seat"),
        ("kind=magic", 400, "kind"),
    ],
)
def test_a_bad_link_is_refused_naming_the_cause(site, query, status, cause):
    page = site.browser().get(f"/t/{site.api.open().id}/replay?{query}")
    assert page.status_code == status
    assert re.search(rf"\b{cause}\b", text_of(parts(page.text, "<main.*?>(.*)</main>")[0]))


def test_a_game_that_has_not_begun_has_only_its_history(site):
    table = site.api.open(start=False)
    assert story(site.browser().get(f"/t/{table.id}/replay"))[0] == "Inès prend place."


def test_a_secret_shows_once_the_game_is_over_and_only_in_the_replay(site):
    table, browser = asked(site.api), site.browser()

    def answer_shows():
        page = browser.get(f"/t/{table.id}/replay?at={table.version}")
        return QUESTION.answer in unescape(page.text)

    assert not answer_shows()
    table.do(table.host, "end")
    assert answer_shows()
    assert table.get(f"?at={table.version}").body["question"]["answer"] is None
    table.do(table.host, "undo")
    assert not answer_shows()


def test_wamas_secret_objectives_are_on_no_page_until_the_game_is_over(site):
    """The same game with other secrets reads the same, until it is over."""
    events, browser = events_of(honest("wama")), site.browser()
    secret = next(event for event in events if event["type"] == "wama.secret_told")
    stop = next(e["version"] for e in events[secret["version"] :] if "cause" in e)
    told = {e["data"]["card"] for e in events if e["type"] == "wama.secret_told"}
    cards = secret["data"]["card"], min(honest("wama").state.edition.secret.keys() - told)

    def readings(count, pages):
        for card in cards:
            secret["data"]["card"] = card
            table_id = store(site.data, list(read_record(resealed(events[:count]))))
            yield [browser.get(f"/t/{table_id}/{p}").text.replace(table_id, "") for p in pages]

    replay = f"replay?at={secret['version']}"
    one, other = readings(stop - 1, [replay, "history", "history?kind=secret", "scores.csv"])
    assert one == other
    one, other = (parts(page, 'id="scene".*id="side"') for (page,) in readings(None, [replay]))
    assert one != other


def test_the_history_says_who_entered_a_move_unless_it_is_their_own_and_moves_no_money(site):
    table = site.api.open("al-masjid", start=False)
    table.do(table.host, "start", first=0)
    table.send(table.host, "correct_owner", square=4, reason="in case it was dealt")
    own = table.view()["version"] + 1
    table.do(table.tokens[0], "roll", dice=[1, 3])
    table.do(table.tokens[0], "buy")
    table.do(table.host, "roll", dice=[2, 4])
    rows = parts(site.browser().get(f"/t/{table.id}/history").text, r'id="move-(\d+)(.*?)</li>')
    authors = [parts(row, "<small>(.*?)</small>") for version, row in rows if int(version) >= own]
    assert authors == [["saisi par l’hôte"], ["saisi par Léa"], []]


def test_looking_back_changes_nothing_and_reads_only_what_is_new(site, monkeypatch):
    table, browser = site.api.open(), site.browser()
    for _ in range(3):
        table.do(table.host, "salary", seat=0)
    before = table.view(table.host)
    urls = [f"/t/{table.id}/{page}" for page in ("replay", "history", "payments", "statement/bank")]
    browser.get(urls[0])
    with monkeypatch.context() as patch:
        patch.delattr(type(site.space.log), "read")
        assert [browser.get(url).status_code for url in urls] == [200] * 4
    assert table.view(table.host) == before
    version = table.do(table.host, "salary", seat=1)
    assert steps(browser.get(urls[0]))["last"] == version


def test_readers_who_arrive_together_fold_each_move_once_and_let_others_run(site, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    sim = honest("al-masjid")
    table_id, space = store(site.data, sim.entries), site.space
    readers = [gevent.spawn(space.timelines.of, table_id) for _ in range(2)]
    bystander = gevent.spawn(lambda: [reader.ready() for reader in readers])
    first, second = (reader.get() for reader in readers)
    assert bystander.get() == [False, False]
    assert first.moves is second.moves
    assert first.table == sim.table


def test_the_chart_has_each_seats_figures_from_when_it_came_in(site):
    table = site.api.open(names=("Léa", "Sam"))
    start = table.view()["version"]
    paid = table.pay(table.tokens[0], "seat:0", "seat:1", 100).body["version"]
    joined = table.do(table.host, "add_seat", name="Noé")
    timeline = site.space.timelines.of(table.id)
    chart = chart_of(timeline, timeline.start)
    assert [curve.points for curve in chart.curves] == [
        [(start, 1500), (paid, 1400)],
        [(start, 1500), (paid, 1600)],
        [(joined, 1500)],
    ]
    assert (chart.ticks[-1], joined - start) == (2000, 4)
    assert chart.path(chart.curves[0]) == "M0.0 25.0H25.0V30.0H100"


def test_a_long_games_chart_is_sampled_and_ends_on_the_last_figures(site):
    sim = play("bank", 12, "long")
    sim.host("undo")
    for _ in range(2 * MOST_SAMPLES):
        sim.host("salary", seat=sim.state.playing[0])
    timeline = site.space.timelines.of(store(site.data, sim.entries))
    curves = chart_of(timeline, timeline.start).curves
    assert MOST_SAMPLES / 2 < len(curves[sim.state.playing[0]].points) <= MOST_SAMPLES + 1
    assert {curve.seat: curve.points[-1][1] for curve in curves} == sim.state.scores


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [
        (0, 0, [0, 1]),
        (0, 4, [0, 1, 2, 3, 4]),
        (0, 2001, [0, 500, 1000, 1500, 2000, 2500]),
        (-12, 30, [-20, -10, 0, 10, 20, 30]),
    ],
)
def test_the_charts_scale_is_in_round_figures(low, high, ticks):
    assert list(round_figures(low, high)) == ticks


def test_past_asks_of_7_familles_are_on_no_page_until_the_game_is_over(site):
    sim = honest("familles")
    asks = [entry for entry in sim.entries if entry.event.type == "familles.asked"]
    early, later = asks[0], next(ask for ask in asks if ask.event.card != asks[0].event.card)
    card = sim.state.edition.card[early.event.card].name
    stop = next(e.version for e in sim.entries if e.cause and e.version > later.version)
    pages = ["history", "history?kind=ask", "scores.csv", f"replay?at={early.version}"]

    def telling(entries):
        table_id, browser = store(site.data, entries), site.browser()
        return [p for p in pages if card in unescape(browser.get(f"/t/{table_id}/{p}").text)]

    assert telling(sim.entries[: stop - 1]) == []
    assert f"replay?at={early.version}" in telling(sim.entries)
