import shutil
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest

from tablee_server.registry import RULEBOOKS
from tests.run import ROOT
from tests.support.api import Api
from tests.support.pdf import Printed
from tests.support.server import Server


def play_and_print(command, folder):
    folder.mkdir()
    with Server(folder / "data", command=[command], cwd=folder) as server:
        api = Api(server.call)
        for game in RULEBOOKS:
            assert server.call("GET", f"/t/{api.open(game).id}/screen")[0] == 200
        for asset in ("js/main.js", "fonts/nunito.ttf", "pictures/1F4B0.svg"):
            assert server.call("GET", f"/static/{asset}")[0] == 200
        table = api.open()
        table.pay(table.host, "bank", "seat:1", 200)
        table.do(table.host, "end")
        assert table.view()["winners"] == [1]
        assert table.code in Printed(server.call("GET", f"/t/{table.id}/poster.pdf")[1]).text


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_an_install_from_git_and_the_built_wheel_each_play_and_print_outside_the_checkout(tmp_path):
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

    play_and_print(home / "bin" / "tablee", tmp_path / "from-git")
    run(*pip, "install", "--no-compile", "--no-deps", "--force-reinstall", wheel, cwd=tmp_path)
    play_and_print(home / "bin" / "tablee", tmp_path / "from-wheel")
