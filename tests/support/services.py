"""Real PostgreSQL, Redis and Caddy servers, on loopback and in a folder of their own."""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psycopg
import pytest
import redis

from tests.run import ROOT, find_program

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def _program(name):
    return find_program(name) or pytest.skip(f"{name} is not installed, and could not be")


class _Service:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="tablee-")
        self.prepare()
        self.start()
        return self

    def __exit__(self, *failure):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        self.process = self.launch()
        for _ in range(600):
            with suppress(psycopg.OperationalError, redis.ConnectionError, OSError):
                return self.ping()
            assert self.process.poll() is None, "it stopped as soon as it started"
            time.sleep(0.1)
        raise AssertionError("it never answered")

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(60)


class Postgres(_Service):
    _names = count()

    def prepare(self):
        # It refuses to run as root.
        self._as = {"user": "nobody" if os.geteuid() == 0 else None, "cwd": self.folder}
        if self._as["user"]:
            shutil.chown(self.folder, "nobody")
        settings = ("--auth=trust", "--username=tablee", "--encoding=UTF8", "--no-sync")
        command = [_program("initdb"), *settings, "--locale=C", "data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._as)

    def launch(self):
        place = ("-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F")
        return subprocess.Popen([_program("postgres"), *place], **self._as, **QUIET)

    def url(self, name):
        return f"postgresql://tablee@127.0.0.1:{self.port}/{name}?sslmode=disable"

    def ping(self):
        psycopg.connect(self.url("postgres")).close()

    def new_database(self, settings=""):
        name = f"games{next(self._names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {settings}")
        return self.url(name)


class Redis(_Service):
    def launch(self):
        self.url = f"redis://127.0.0.1:{self.port}"
        place = ("--bind", "127.0.0.1", "--port", str(self.port), "--save", "")
        return subprocess.Popen([_program("redis-server"), *place], cwd=self.folder, **QUIET)

    def ping(self):
        with redis.Redis.from_url(self.url, retry=None) as client:
            client.ping()


class Caddy(_Service):
    """The Caddyfile that we ship, with a certificate from an authority of its own.

    Servers need its `url` to start, and it needs their ports: make it, start them, then enter it.
    A browser maps `host` to loopback, and ignores certificate errors.
    """

    def __init__(self, host="jeux.test"):
        super().__init__()
        self.host, self.url = host, f"https://{host}:{self.port}"
        self.servers = []

    def prepare(self):
        self.log = Path(self.folder, "log")
        self.authority = Path(self.folder, "caddy/pki/authorities/local/root.crt")

    def launch(self):
        options = ("default_bind 127.0.0.1", "local_certs", "auto_https disable_redirects")
        settings = {
            "TABLEE_URL": self.url,
            "TABLEE_SERVERS": " ".join(f"127.0.0.1:{server.port}" for server in self.servers),
            "CADDY_OPTIONS": "\n".join(options),
        } | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), self.folder)
        command = [_program("caddy"), "run", "--config", ROOT / "deploy/container/Caddyfile"]
        with self.log.open("a") as log:
            return subprocess.Popen(command, env=settings, stdout=log, stderr=log)

    def ping(self):
        trust = ssl.create_default_context(cafile=self.authority)
        with socket.create_connection(("127.0.0.1", self.port)) as plain:
            trust.wrap_socket(plain, server_hostname=self.host).close()
