import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
import zxingcpp
from PIL import Image, ImageOps

from tablee_server.registry import RULEBOOKS
from tests.run import ROOT
from tests.support.api import Api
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


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_a_copy_installed_from_git_is_the_built_wheel_and_runs_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.test")
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *step, cwd=source)
    run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=source)
    wanted = f"git+{source.as_uri()}"
    home = tmp_path / "home"
    venv.create(home)
    pip = (sys.executable, "-m", "pip", "--python", home / "bin" / "python")
    run(*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", wanted, cwd=tmp_path)
    shutil.rmtree(source)
    (wheel,), (installed,) = tmp_path.glob("*.whl"), home.glob("lib/*/site-packages")
    with ZipFile(wheel) as archive:
        built = {
            name: archive.read(name) for name in archive.namelist() if name.startswith("tablee_")
        }
    files = (path for path in installed.glob("tablee_*/**/*") if path.is_file())
    assert built == {path.relative_to(installed).as_posix(): path.read_bytes() for path in files}

    command = home / "bin" / "tablee"
    with Server(tmp_path / "data", command=[command], cwd=Path.home()) as server:
        for game in RULEBOOKS:
            table = Api(server.call).open(game)
            assert server.call("GET", f"/t/{table.id}/screen")[0] == 200
        for asset in ("js/main.js", "fonts/nunito.ttf", "pictures/1F4B0.svg"):
            assert server.call("GET", f"/static/{asset}")[0] == 200
