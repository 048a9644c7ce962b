"""An earlier commit's server, unpacked outside the project and run by this interpreter."""

import os
import subprocess
from pathlib import Path

from tests.support.server import COMMAND, Server

PACKAGES = ("events", "printables", "projections", "server", "templates")


def unpack(commit, folder):
    if not folder.is_dir():
        root = Path(__file__).parents[2]
        archive = subprocess.check_output(["git", "archive", commit, *PACKAGES], cwd=root)
        folder.mkdir()
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)


def server(unpacked, data):
    path = os.pathsep.join(str(unpacked.resolve() / package) for package in PACKAGES)
    return Server(data, command=("env", f"PYTHONPATH={path}", *COMMAND))
