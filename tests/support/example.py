"""The example game, installed as anyone's would be, for the processes that a test starts."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def install_example(target):
    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    command = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target]
    subprocess.run([*command, DOCS / "example-game"], check=True)
    return target


class Installed:
    """A copy of an installation, which a test may change or take away."""

    def __init__(self, original, folder, monkeypatch):
        self.folder = shutil.copytree(original, folder, ignore=shutil.ignore_patterns("*.pyc"))
        paths = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
        monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))

    def edit(self, name, old, new):
        file = self.folder / "tablee_nim" / name
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")
        shutil.rmtree(file.with_name("__pycache__"), ignore_errors=True)

    def remove(self):
        self.folder.rename(self.folder.with_suffix(".away"))

    def restore(self):
        self.folder.with_suffix(".away").rename(self.folder)
