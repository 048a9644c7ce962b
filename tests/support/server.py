"""The real `tablee` command, as a process of its own on loopback."""

import re
import subprocess
import sys

import requests

COMMAND = (sys.executable, "-m", "tablee_server")


class Server:
    def __init__(self, data, *arguments, command=COMMAND, cwd=None):
        self.data, self.port, self.cwd = data, 0, cwd
        self.command = [*command, "--host", "127.0.0.1", "--no-browser", "--data", data, *arguments]
        self.errors = data.with_suffix(".stderr")

    def launch(self, command):
        with self.errors.open("a") as errors:
            return subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8", cwd=self.cwd
            )

    def start(self):
        self.process = self.launch([*self.command, "--port", str(self.port)])
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.errors.read_text()
            self.greeting += line
        self.key = re.search(r"key=(\S+)", self.greeting)[1]
        self.port = int(re.search(r"(?:127\.0\.0\.1|localhost):(\d+)", self.greeting)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *failure):
        self.kill()
        assert "Traceback" not in self.errors.read_text()

    def link(self, table, host="salon.test"):
        """As a browser on the Wi-Fi would have it."""
        return f"http://{host}:{self.port}/t/{table.id}"

    def call(self, method, path, headers=None, timeout=60, **arguments):
        response = requests.request(
            method, self.url + path, headers=headers, timeout=timeout, **arguments
        )
        return response.status_code, response.content
