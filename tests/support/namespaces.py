"""A laptop and a phone, each in a network namespace, joined to each other and to nothing else."""

import secrets
import shlex
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.browser import installed_browser, start


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True, capture_output=True)


class Host:
    def __init__(self):
        self.name = f"tablee-{secrets.token_hex(4)}"
        self.prefix = ("ip", "netns", "exec", self.name)

    def ip(self, *arguments):
        ip("-netns", self.name, *arguments)

    def move_to(self, address):
        self.ip("address", "flush", "dev", "wlan0")
        self.ip("address", "add", f"{address}/24", "dev", "wlan0")

    def browser(self, chromium, folder):
        """Playwright speaks to it through pipes, which need no network."""
        program = folder / self.name
        command = shlex.join([*self.prefix, installed_browser() or chromium.executable_path])
        program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        program.chmod(0o700)
        return start(chromium, program, "EXCLUDE 192.168.*")


@contextmanager
def laptop_and_phone():
    hosts = laptop, phone = Host(), Host()
    with ExitStack() as made:
        try:
            for host in hosts:
                ip("netns", "add", host.name)
                made.callback(ip, "netns", "delete", host.name)
            laptop.ip("link", "add", "wlan0", "type", "veth", "peer", "wlan0", "netns", phone.name)
        except (OSError, subprocess.CalledProcessError) as error:
            cause = getattr(error, "stderr", None) or error
            pytest.skip(f"network namespaces need Linux, iproute2 and root: {cause}")
        for host in hosts:
            host.ip("link", "set", "lo", "up")
            # An IPv6 address would come a moment later, and Chromium drops its requests at that.
            host.ip("link", "set", "wlan0", "addrgenmode", "none")
            host.ip("link", "set", "wlan0", "up")
        yield hosts
