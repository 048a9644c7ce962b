"""The icon's target, started with no console, and starting twice."""

import errno
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.request import urlopen

import pytest
import requests

from tablee_server.cli import data_folder, ports
from tablee_server.store.sqlite import FILE_NAME
from tablee_server.web.wsgi import listen, server_for
from tests.support.cli import tablee
from tests.support.loop import eventually

#: As `pythonw` starts it.
NO_CONSOLE = (
    "import runpy, sys; sys.stdout = sys.stderr = None;"
    " runpy.run_module('tablee_server.cli.launcher', run_name='__main__')"
)


class Icon:
    """The browser is a script that notes each link."""

    def __init__(self, home):
        self.data, self.logs, self.opened = home / "data", home / "logs", home / "opened"
        self.opened.touch()
        self.processes = []

    def double_click(self, *arguments):
        """Gives the process, and the link that it opened."""
        known = len(self.links())
        browser = f"sh -c 'echo \"$0\" >> {self.opened}' %s"
        command = [sys.executable, "-c", NO_CONSOLE, "--host", "127.0.0.1", "--data", self.data]
        env = os.environ | {"BROWSER": browser, "XDG_STATE_HOME": str(self.logs)}
        self.processes.append(subprocess.Popen([*command, *arguments], env=env))
        return self.processes[-1], eventually(lambda: self.links()[known:], 60)[0]

    def links(self):
        return self.opened.read_text().split()


@pytest.fixture
def icon(tmp_path):
    yield (icon := Icon(tmp_path))
    for process in icon.processes:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_the_icon_opens_the_owners_page_each_time_even_just_after_quitting(icon):
    first, link = icon.double_click("--port", "0")
    origin, browser = link.partition("/?")[0], requests.Session()
    assert 'href="/machine"' in browser.get(link).text
    assert str(icon.data) in browser.get(f"{origin}/machine").text

    second, same_link = icon.double_click()
    assert (second.wait(20), same_link) == (0, link)

    assert browser.post(f"{origin}/machine/quit", headers={"Origin": origin}).ok
    third, link = icon.double_click("--port", origin.rpartition(":")[2])
    assert (first.wait(20), third.poll()) == (0, None)
    assert 'href="/machine"' in requests.get(link).text
    key = link.partition("key=")[2].encode()
    others = [
        file for file in icon.data.rglob("*") if file.is_file() and FILE_NAME not in file.name
    ]
    assert icon.data / "tablee.log" in others
    assert [file for file in others if key in file.read_bytes()] == []


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the log is in another place")
def test_a_start_that_fails_says_why_in_both_languages_and_leaves_a_log(icon):
    icon.data = icon.data.with_name("<games>")
    icon.data.write_text("This file is in the way.")
    process, link = icon.double_click("--port", "0")
    window = requests.get(link).content.decode()
    (log,) = icon.logs.rglob("start.log")
    for words in ("ne peut pas écrire", "cannot write in the folder", "&lt;games&gt;", str(log)):
        assert words in window
    assert process.wait(20) == 1
    assert "FileExistsError" in log.read_text()
    with urlopen(re.search(r'href="(data:[^"]*)"', window)[1]) as download:
        assert download.read() == log.read_bytes()


def test_a_second_start_prints_the_running_servers_link(server):
    again = tablee("--no-browser", "--port", server.port, "--data", server.data)
    assert (again.exit_code, f"{server.url}/?key={server.key}" in again.output) == (0, True)
    assert list(server.data.glob("ticket-*")) == []


def test_the_link_is_given_for_a_ticket_from_the_data_folder_and_only_once(server):
    def status(ticket):
        return server.call("POST", "/ticket", json={"ticket": ticket})[0]

    ticket = data_folder.tickets.issue(server.data)
    (file,) = server.data.glob("ticket-*")
    guesses = ["", file.name, file.name.removeprefix("ticket-"), "../server.lock"]
    assert set(map(status, guesses)) == {404}
    assert [status(ticket), status(ticket)] == [200, 404]


def test_a_folder_whose_holder_never_answers_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(data_folder, "PATIENCE_SECONDS", 0.2)
    with data_folder.holding(tmp_path, None):
        result = tablee("--host", "127.0.0.1", "--port", 0, "--data", tmp_path)
    assert (result.exit_code, "another Tablée is running" in result.output) == (1, True)


@pytest.mark.parametrize("held", ["127.0.0.1", "::1"])
def test_a_port_that_another_program_holds_on_localhost_is_passed_over(held):
    with ExitStack() as sockets:
        try:
            port = sockets.enter_context(listen(held, 0)).getsockname()[1]
        except OSError:
            pytest.skip("there is no IPv6 here")
        ours = sockets.enter_context(ports.take_first_free_port("127.0.0.1", port))
        assert port < ours.getsockname()[1] < port + ports.PORTS_TRIED


def test_any_port_will_do_when_windows_has_reserved_all_the_usual_ones(monkeypatch):
    def reserving(host, port):
        if port:
            raise OSError(errno.EACCES, "reserved")
        return listen(host, port)

    monkeypatch.setattr(ports, "listen", reserving)
    with ports.take_first_free_port("127.0.0.1", ports.DEFAULT_PORT) as ours:
        assert ours.getsockname()[1]


def test_starting_asks_the_dns_for_no_name(site, monkeypatch):
    asked = []
    for module in (socket, sys.modules["gevent.socket"]):
        monkeypatch.setattr(module, "getfqdn", lambda name: asked.append(name) or name)
    with closing(server_for(site.app, listen("127.0.0.1", 0))) as server:
        server.start()
    assert asked == []
