"""Ruling 10. Two tables that differ only by seat 0's secret objective look the same to others."""

import json
from contextlib import ExitStack
from functools import cache
from unittest.mock import patch

import pytest
from markupsafe import escape

from tablee_projections.moves import with_hindsight
from tablee_server.registry import RULEBOOKS
from tests.support.api import Api, ApiTable
from tests.support.records import without_workers
from tests.support.rules import HOST, Bench
from tests.support.site import Site
from tests.support.sockets import PageSocket
from tests.support.stored import enrol, store
from tests.support.wama import EDITION, Table, card

#: Seat 0's tree meets the first and not the second, which seat 1 claims too.
SECRETS = (97, 98)
OTHERS = {"host": "owner", "phone-1": "player", "tablet": "shared", "passer-by": "visitor"}
PAGES = ("", "/screen", "/live/play", "/live/screen", "/history", "/audit", "/scores.csv")


@cache
def played(secret):
    """Until play has stopped, with only seat 2's secret objective still awaited."""
    table = Table()
    table.do(HOST, "assign_device", device="tablet", role="shared")
    table.do(0, "tell_secret", card=secret)
    table.do(0, "undo")
    table.do(0, "tell_secret", card=98)
    table.do(0, "tell_secret", card=secret)
    table.do(1, "tell_secret", card=98)
    table.correct("tree", seat=0, cards=[91, card("red double"), card("yellow double")])
    table.place(4, "red single")
    table.draw()
    table.finish()
    return table


def token_of(device):
    return device.ljust(43, "_")


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """For each secret, a site with that table, and a browser for each device."""
    site = without_workers(Site(tmp_path_factory.mktemp("twins")))
    browsers = {device: site.browser() for device in ("phone-0", *OTHERS)}
    for device, browser in browsers.items():
        with patch("secrets.token_hex", return_value=device):
            site.space.credentials.enrol(token_of(device))
        browser.set_cookie("tablee_device", token_of(device))
    site.server.tokens.sign_in(token_of("host"), site.space.credentials.owner_key)
    tables = [store(site.data, played(secret).entries) for secret in SECRETS]

    def answers(device, path, **command):
        """What each table answers, but for its own id and code."""
        found = []
        for table in tables:
            url, browser = path.format(table), browsers[device]
            answer = browser.post(url, json=command) if command else browser.get(url)
            code = site.space.directory.code_of(table)
            found.append((answer.status_code, answer.text.replace(table, "").replace(code, "")))
        return found

    yield answers
    site.database.close()


def test_its_owner_alone_sees_it_and_their_progress(twins):
    for path in ("/t/{}", "/api/v1/tables/{}"):
        for secret, (_, text) in zip(SECRETS, twins("phone-0", path), strict=True):
            assert EDITION.secret[secret].objective.text in text
    lines = [played(secret).view(0).play.players[0].secret for secret in SECRETS]
    assert [(line.met, line.found) for line in lines] == [(True, (2, 1)), (False, (1,))]


@pytest.mark.parametrize("device", OTHERS)
def test_no_view_page_history_or_replay_of_another_depends_on_it(twins, device):
    _, view = twins(device, "/api/v1/tables/{}")[0]
    assert json.loads(view)["you"]["role"] == OTHERS[device]
    moves = with_hindsight(played(97).entries)
    paths = [
        *("/t/{}" + page for page in PAGES),
        *(f"/t/{{}}/replay?at={move.end}" for move in moves[-3:]),
        *(f"/api/v1/tables/{{}}?at={move.end}" for move in moves),
        "/api/v1/tables/{}",
        "/api/v1/tables/{}/audit",
    ]
    for path in paths:
        one, other = twins(device, path)
        assert (one[0], one) == (200, other), path


@pytest.mark.parametrize("device", OTHERS)
def test_no_sheet_of_another_depends_on_it(twins, device):
    for sheet in ("people", "checklist", "correct", "undoing", "ending", "edit-0"):
        one, other = twins(device, "/t/{}/sheets/" + sheet)
        assert one == other, sheet
        assert one[0] == 200 or device != "host", sheet


def test_no_region_that_holds_it_reaches_another_socket(server):
    """Its owner's page is always rendered first, so that every region of it is in the cache."""
    table_id, devices = store(server.data, played(97).entries), ("phone-0", *OTHERS)
    tokens = enrol(server.data, devices, owner="host")
    tokens |= {device: None for device, role in OTHERS.items() if role == "visitor"}
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(PageSocket(server, table_id, tokens[device])) for device in devices
        ]
        sockets.append(
            stack.enter_context(PageSocket(server, table_id, tokens["phone-0"], "screen"))
        )
        table = ApiTable(Api(server.call), table_id, tokens["host"])
        for command in ("pause", "resume", "undo", "redo"):
            version = table.do(table.host, command)
            for socket in sockets:
                socket.wait_for(version)
    text = escape(EDITION.secret[97].objective.text)
    assert [any(text in page for page in one.pages) for one in sockets] == [True] + [False] * len(
        devices
    )


@pytest.mark.parametrize("device", OTHERS)
def test_no_refusal_depends_on_it_and_the_record_is_withheld(twins, device):
    for command in (
        {"type": "tell_secret", "seat": 0, "card": 97},
        {"type": "peek", "seat": 0},
        {"type": "correct_secret", "seat": 0, "card": 97, "reason": "-"},
        {"type": "correct_tree", "seat": 1, "cards": [92, 97], "reason": "-"},
        {"type": "correct_face_up", "slot": "left", "card": 97, "reason": "-"},
        {"type": "enter_tree", "seat": 1, "cards": [92], "secret": 97},
    ):
        one, other = twins(device, "/api/v1/tables/{}/commands", id="try", **command)
        assert (one[0] in (401, 403, 409), one) == (True, other), command
    one, other = twins(device, "/api/v1/tables/{}/record")
    assert (one[0], one) == (403, other)


def test_acting_for_a_seat_neither_shows_nor_changes_its_secret():
    table = Table().tell()
    assert table.refusal(HOST, "tell_secret", seat=0, card=99) == "wama_not_your_secret"
    assert table.refusal(HOST, "peek", seat=0) == "wama_not_your_secret"
    assert table.refusal(HOST, "correct_secret", seat=0, reason="-") == "wama_still_secret"


def test_on_a_common_device_it_shows_on_its_owners_turn_after_a_look_that_all_are_told_of():
    def seen(device):
        return [one.secret and one.secret.card.number for one in table.view(device).play.players]

    table = Bench("wama", 0)
    for name in ("Léa", "Sam"):
        table.do(HOST, "add_seat", name=name)
    table.do(HOST, "assign_device", device="tablet", role="shared")
    table.do(HOST, "start")
    for seat in (0, 1):
        table.do("tablet", "tell_secret", seat=seat, card=97 + seat)
    assert seen("tablet") == [None, None]
    assert table.refusal("tablet", "peek", seat=1) == "not_your_turn"
    (look,) = table.do("tablet", "peek", seat=0)
    assert (look.type, seen("tablet"), seen(HOST)) == ("secret.seen", [97, None], [None, None])
    table.do("tablet", "draw")
    assert seen("tablet") == [None, None]


def test_at_the_end_all_see_it_and_its_points_count():
    table = Table(2).tell()
    table.correct("tree", seat=0, cards=[91, card("red single"), card("yellow single")])
    table.place(4, "red single")
    before = table.state.scores[0]
    table.do(HOST, "end")
    score = table.view("passer-by").play.players[0].score
    assert (score.secret.card.number, score.total) == (97, before + 14)


def test_the_audit_notes_a_secret_objective_that_was_changed_and_one_that_two_claim():
    def kinds(secret):
        return [
            one.kind for one in RULEBOOKS["wama"].findings(with_hindsight(played(secret).entries))
        ]

    assert (kinds(97), kinds(98)) == (["secret_changed"], ["contradiction"])
