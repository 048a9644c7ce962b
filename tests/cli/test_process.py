"""The real server: killed, stopped, doubled, and read too slowly."""

import asyncio
import subprocess

import pytest

from tablee_server.store.sqlite import FILE_NAME
from tests.load.banks import OurBank
from tests.load.killing import survive
from tests.load.link import Link
from tests.support.api import Api
from tests.support.forked import quick_server
from tests.support.loop import eventually, run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with quick_server(tmp_path_factory.mktemp("faults") / "data") as server:
        yield server


@pytest.mark.slow
def test_kills_under_load_lose_no_move_and_double_none(server):
    sent = survive(server, kills=3)
    assert sent["moves"] > sent["moves_again"] > 0
    assert sent["class_commands"] > 0


def test_a_second_server_on_the_same_folder_is_refused_in_one_line(server):
    second = subprocess.run(
        [*server.command, "--port", "0"], capture_output=True, text=True, timeout=60
    )
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert f"another Tablée is running on {server.data}" in second.stderr
    assert Api(server.call).open().get().status == 200


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(server):
    async def scenario():
        bank = await OurBank.open(server)
        auth = {"table": bank.table.id, "token": bank.table.host, "page": "play"}
        stalled = await Link.open(server.port, auth)
        stalled.transport.pause_reading()
        for _ in range(800):  # A push is two kilobytes or so, and the system holds many.
            await bank.move()
        stalled.transport.resume_reading()
        with pytest.raises(ConnectionError):
            await stalled.showing(bank.links[0].version)
        bank.close()

    run(scenario())


def test_a_socket_message_beyond_the_limit_ends_that_socket_alone(server):
    async def scenario():
        bank = await OurBank.open(server)
        for compressed in (False, True):
            link = await Link.open(server.port, {"table": bank.table.id}, compressed=compressed)
            assert (await link.call("command", {"id": "x" * 60_000}))["error"] == "bad_token"
            with pytest.raises(ConnectionError):
                await link.call("command", {"id": "x" * 70_000})
        await bank.move()
        bank.close()

    run(scenario())


def test_onlookers_are_limited_and_cannot_keep_a_player_out(server):
    async def scenario():
        table = Api(server.call).open()
        links = [await Link.open(server.port, {"table": table.id}) for _ in range(100)]
        with pytest.raises(ConnectionRefusedError, match="too_many_sockets"):
            await Link.open(server.port, {"table": table.id})
        links.append(await Link.open(server.port, {"table": table.id, "token": table.tokens[0]}))
        await links[-1].showing(1)
        for link in links:
            link.close()

    run(scenario())


def test_sigterm_in_the_middle_of_play_ends_it_cleanly(server):
    async def play(bank):
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(100_000):
                await bank.move()

    async def scenario():
        banks = [await OurBank.open(server) for _ in range(3)]
        games = asyncio.gather(*map(play, banks))
        assert await asyncio.to_thread(
            eventually, lambda: all(bank.links[0].version > 30 for bank in banks)
        )
        server.process.terminate()
        await games
        return banks

    banks = run(scenario())
    assert server.process.wait(20) == 0
    assert not (server.data / f"{FILE_NAME}-wal").exists()
    server.start()
    for bank in banks:
        assert bank.table.view()["version"] >= max(link.version for link in bank.links)
