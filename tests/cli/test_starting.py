import os
import subprocess

import pytest
import zxingcpp
from PIL import Image, ImageOps

from tests.support.cli import tablee
from tests.support.server import Server


def scanned(terminal):
    """Read a QR code drawn in half blocks."""
    lines = terminal[: terminal.index("Tablée")].splitlines()
    rows = [[c in ("█", half) for c in line] for line in lines for half in "▀▄"]
    pixels = bytes(0 if dark else 255 for row in rows for dark in row)
    image = Image.frombytes("L", (len(rows[0]), len(rows)), pixels)
    return zxingcpp.read_barcode(ImageOps.scale(image, 8, Image.Resampling.NEAREST)).text


def test_it_prints_its_address_a_qr_code_and_its_folder_and_stops_cleanly(server):
    assert f"running at {server.url}" in server.greeting
    assert str(server.data) in server.greeting
    assert scanned(server.greeting) == server.url
    server.process.terminate()
    assert server.process.wait(20) == 0


def test_it_opens_the_browser_at_the_owners_link(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    os.mkfifo(opened)
    monkeypatch.setenv("BROWSER", f"sh -c 'echo \"$0\" > {opened}' %s")
    server = Server(tmp_path / "data")
    server.command.remove("--no-browser")
    with server:
        link = subprocess.run(["cat", opened], capture_output=True, text=True, timeout=20).stdout
    assert link.strip() == f"{server.url}/?key={server.key}"


def test_a_busy_port_is_explained_in_one_line(server, tmp_path):
    result = tablee("--host", "127.0.0.1", "--port", server.port, "--data", tmp_path / "other")
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert f"port {server.port} is in use" in result.output


@pytest.mark.parametrize("obstacle", ["games", "games/tablee.sqlite"])
def test_an_unusable_folder_is_explained_in_one_line(tmp_path, obstacle):
    (tmp_path / obstacle).parent.mkdir(exist_ok=True)
    (tmp_path / obstacle).write_text("This file is in the way, and is no database at all.")
    result = tablee("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "games")
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert f"cannot keep games in {tmp_path / 'games'}" in result.output


def test_simulate_writes_one_sound_record_per_game(tmp_path):
    summary = tablee(
        "simulate", "bank", "--players", 3, "--seed", 5, "--games", 2, "--out", tmp_path
    )
    assert "2 of 2 games finished" in summary.output
    assert tablee("verify", *tmp_path.iterdir()).output.count(": sound") == 2
    assert "1 to 12 players" in tablee("simulate", "bank", "--players", 13).output
    assert tablee("verify", tmp_path / "absent.jsonl").exit_code == 1
