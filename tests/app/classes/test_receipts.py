"""A class's command counts once for good, and is never left half done."""

import pytest

from tablee_server.errors import Unavailable
from tests.support.classes import numbered


class Killed(BaseException):
    """Nothing catches it, so that nothing is tidied up, as when the process dies."""


def cut_off(site, monkeypatch, writes, failure):
    """Let so many writes through, and fail all those after."""
    left = iter(range(writes))

    def counted(write):
        def attempt(*arguments, **named):
            if next(left, None) is None:
                raise failure
            return write(*arguments, **named)

        return attempt

    database = site.database
    monkeypatch.setattr(site.space.log, "append", counted(site.space.log.append))
    for name in ("execute", "execute_together"):
        monkeypatch.setattr(database, name, counted(getattr(database, name)))


def test_a_command_sent_again_after_others_and_a_restart_counts_once(site, make):
    room = make(numbered(4))
    room.do("enrol", id="a\0", names="Zoé")
    room.do("enrol", id="b", names="Sam")
    site.restart()
    room.do("enrol", id="a\0", names="Zoé")
    assert [pupil["name"] for pupil in room.view["pupils"][4:]] == ["Zoé", "Sam"]
    assert room.send("enrol", id="b", names="Ada").refusal == (409, "id_reused")


def test_a_refused_command_leaves_its_id_free(make):
    room = make(numbered(4))
    assert room.send("pause", id="a", table=1).status == 409
    room.do("start", id="a")
    assert room.each("status") == ["playing"]


@pytest.mark.parametrize("command", ["start", "again"])
def test_a_command_cut_off_at_any_write_is_finished_by_its_retry(site, make, monkeypatch, command):
    for writes in range(20):
        room = make(numbered(4), tables=2)
        if command == "again":
            room.do("start")
            room.do("end")
        room.each("code")
        with monkeypatch.context() as patch:
            cut_off(site, patch, writes, Unavailable("database_locked"))
            answer = room.send(command, id="once")
        if answer.status == 200:
            break
        assert answer.refusal == (503, "database_locked")
        room.do(command, id="once")
        if command == "again":
            room.do("start")
        views = [room.table(number).view(room.key) for number in (1, 2)]
        assert [view["status"] for view in views] == ["playing"] * 2
        assert [[seat["name"] for seat in view["seats"]] for view in views] == [
            ["Élève 1", "Élève 2"],
            ["Élève 3", "Élève 4"],
        ]
    assert 4 < writes < 19


def test_a_start_that_a_kill_cut_off_is_finished_when_the_server_is_back(site, make, monkeypatch):
    room = make(numbered(24), tables=12)
    with monkeypatch.context() as patch:
        cut_off(site, patch, 11, Killed())
        with pytest.raises(Killed):
            room.send("start", id="once")
    assert room.each("status").count("playing") == 2
    site.restart()
    assert room.each("status") == ["playing"] * 12
    room.do("pause")
    room.do("start", id="once")
    assert room.each("status") == ["paused"] * 12


def test_the_next_command_first_finishes_one_that_was_cut_off(site, make, monkeypatch):
    room = make(numbered(6), tables=3)
    with monkeypatch.context() as patch:
        cut_off(site, patch, 7, Unavailable("disk_full"))
        assert room.send("start").status == 503
    assert room.each("status") == ["playing", "lobby", "lobby"]
    room.do("pause")
    assert room.each("status") == ["paused"] * 3
