"""boardgame.io and Socket.IO's client, installed with npm into a folder outside the project."""

import os
import subprocess
from pathlib import Path

PACKAGES = ("boardgame.io@0.50.2", "node-persist@3.1.0", "socket.io-client@4.8.1")


def install(folder):
    if not (folder / "node_modules" / "boardgame.io").is_dir():
        command = ("npm", "install", "--silent", "--ignore-scripts", "--prefix", folder)
        subprocess.run([*command, *PACKAGES], check=True)


def environment(installed):
    return os.environ | {"NODE_ENV": "production", "NODE_PATH": str(installed / "node_modules")}


class Peer:
    def __init__(self, installed, data=None):
        self._command = ["node", Path(__file__).with_suffix(".cjs"), *([data] if data else [])]
        self._settings = environment(installed)

    def __enter__(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.PIPE, env=self._settings)
        self.port = int(self.process.stdout.readline())
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.communicate()
