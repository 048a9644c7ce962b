"""The Containerfile's variables, command and health check, run with no container around them."""

import json
import os
import re
import socket
import subprocess
import sys
from functools import partial
from itertools import takewhile

import pytest
import requests

from tests.run import ROOT

pytestmark = pytest.mark.slow

RECIPE = (ROOT / "deploy/container/Containerfile").read_text("utf-8").replace("\\\n", "")
PROGRAMS = {"python": [sys.executable], "tablee": [sys.executable, "-m", "tablee_server"]}


class Image:
    def __init__(self, root):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/api/v1"
        self.volume = root / self.instruction("VOLUME").lstrip("/")
        variables = dict(pair.split("=") for pair in self.instruction("ENV").split())
        del variables["PATH"]
        self.environment = os.environ | {
            name: re.sub("^/", f"{root}/", value) for name, value in variables.items()
        }

    def instruction(self, name):
        return re.search(rf"^{name} (.*)", RECIPE, re.MULTILINE)[1].replace("8642", str(self.port))

    def command(self, name):
        return json.loads(re.search(r"\[.*", self.instruction(name))[0])

    def start(self, program, *arguments):
        command = [*PROGRAMS[program], *arguments]
        return subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True)

    def run(self, *command):
        with self.start(*command) as process:
            return process.stdout.read().strip(), process.wait()


@pytest.mark.skipif(sys.platform != "linux", reason="the image's variables are Linux's")
def test_it_starts_closed_to_strangers_keeps_its_key_quiet_and_stops_cleanly(tmp_path):
    image = Image(tmp_path)
    check = image.command("HEALTHCHECK")
    assert image.run(*check)[1] == 1
    with image.start(*image.command("CMD"), "--host", "127.0.0.1") as server:
        try:
            output = "".join(takewhile(lambda line: "Ctrl+C" not in line, server.stdout))
            assert image.run(*check)[1] == 0
            operator = {"Authorization": f"Bearer {image.run('tablee', 'key')[0]}"}
            for path, body in (("/spaces", {"name": "CM1"}), ("/tables", {"game": "bank"})):
                ask = partial(requests.post, image.url + path, json=body)
                assert (ask().status_code, ask(headers=operator).status_code) == (403, 201)
        finally:
            server.terminate()
    assert server.returncode == 0
    assert re.findall(r"key=(\S+)", output) == ["KEY"]
    assert (image.volume / "tablee.sqlite").is_file()
