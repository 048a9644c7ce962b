"""A server's life: from taking its folder and its port, to its last backup."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Final

import click
import gevent
from greenlet import greenlet

from tablee_printables.qr import qr_text
from tablee_server.app.addresses import Addresses
from tablee_server.app.machine import Machine
from tablee_server.app.server import Admission, Server, is_hosted
from tablee_server.cli import data_folder, upkeep
from tablee_server.cli.log_file import logging_to
from tablee_server.cli.ports import DEFAULT_PORT, take_first_free_port, take_port
from tablee_server.cli.window import open_browser
from tablee_server.errors import Unavailable
from tablee_server.store.schema import NewerDatabase, UnusableDatabase
from tablee_server.store.sqlite import usual_folder
from tablee_server.web.application import create_app
from tablee_server.web.limits.pacing import Shares, pace
from tablee_server.web.wsgi import server_for, tune_process

#: A second launch waits this long for the browser to have been started.
BROWSER_START_SECONDS: Final = 5

_Start = Callable[[Path | str], Server]


@dataclass(frozen=True, kw_only=True)
class ServeOptions:
    host: str
    port: int | None
    data: Path | None
    public_url: str | None
    allowed_origins: tuple[str, ...]
    no_browser: bool
    database: str | None
    redis: str | None
    spaces: Admission | None
    quota: int
    no_link: bool
    metrics_token: str | None


def run_server(options: ServeOptions) -> None:
    folder, url = (options.data or usual_folder()).resolve(), options.database
    with ExitStack() as running:
        try:
            if not url:
                running.enter_context(data_folder.holding(folder, options.port))
        except data_folder.AlreadyRunning as other:
            _lead_to(other.link, options)
            return
        listener = running.enter_context(_listener(options, url or folder))
        port = listener.getsockname()[1]
        addresses = Addresses(
            options.host, port, options.public_url, allowed_origins=options.allowed_origins
        )
        start = partial(
            Server, addresses=addresses, admission=options.spaces, quota_mb=options.quota
        )
        server = running.enter_context(
            _in_postgres(url, options.redis, start) if url else _in_folder(folder, listener, start)
        )
        # Servers that share a database may share a machine too.
        log = folder / (f"tablee-{port}.log" if url else "tablee.log")
        running.enter_context(logging_to(log))
        machine = Machine(server, log)
        _serve(machine, listener, options)
    if machine.ending == "restart":
        _start_again(port)


def _lead_to(link: str, options: ServeOptions) -> None:
    shown = "" if options.no_link else f" Your own link, not to be shared: {link}"
    click.echo(f"Tablée is already running.{shown}")
    if not options.no_browser:
        open_browser(link).join(BROWSER_START_SECONDS)


def _listener(options: ServeOptions, place: Path | str) -> Any:
    if options.port is not None:
        return take_port(options.host, options.port)
    if is_hosted(options.public_url, options.spaces, place):  # Its proxy expects this very port.
        return take_port(options.host, DEFAULT_PORT)
    return take_first_free_port(options.host, DEFAULT_PORT)


def _serve(machine: Machine, listener: Any, options: ServeOptions) -> None:
    server = machine.server
    pace(app := create_app(server, machine, options.metrics_token), Shares())
    link = None if options.no_link else _owner_link(server)
    http = server_for(app, listener)
    tune_process()
    http.start()
    machine.stop = http.close
    for stop in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(stop, http.close)
    chores: list[greenlet] = [
        gevent.spawn(server.keep_tidy),
        gevent.spawn(server.arrivals.keep_looking),
        gevent.spawn(upkeep.back_up_daily, machine),
    ]
    if not server.hosted:
        chores.append(gevent.spawn(upkeep.stay_awake_for_games, server))
    _announce(server.addresses, link, str(machine.folder or "PostgreSQL"))
    if link and not options.no_browser:
        open_browser(link)
    http.serve_forever()
    gevent.killall(chores)
    if machine.folder:
        server.eraser.catch_up()
        machine.back_up_daily()


def _owner_link(server: Server) -> str:
    """On a full disk no new key can be stored. The earlier ones still work, and so do cookies."""
    try:
        return server.owner_link
    except Unavailable:
        return server.addresses.public_url or server.addresses.local


def _start_again(port: int) -> None:
    """In a new process, so that nothing is remembered of the games that a restore replaced."""
    command = [sys.executable, *sys.orig_argv[1:], "--port", str(port), "--no-browser"]
    if sys.platform == "win32":  # Its `execv` splits an argument that holds a space.
        subprocess.Popen(command)
    else:
        os.execv(sys.executable, command)


@contextmanager
def _in_folder(folder: Path, listener: Any, start: _Start) -> Iterator[Server]:
    try:
        data_folder.publish(folder, listener)
        server = start(folder)
    except OSError as error:
        raise data_folder.unusable(folder, error.strerror) from error
    except NewerDatabase as error:
        raise data_folder.unusable(folder, error, "newer_games") from error
    except (UnusableDatabase, Unavailable) as error:
        raise data_folder.unusable(folder, error.__cause__ or error, "database") from error
    with closing(server.database):
        yield server


@contextmanager
def _in_postgres(url: str, redis: str | None, start: _Start) -> Iterator[Server]:
    from tablee_server.cluster.peers import join_peers

    try:
        server = start(url)
    except (UnusableDatabase, Unavailable) as error:
        cause = error.__cause__ if isinstance(error, Unavailable) else error
        raise click.ClickException(f"cannot keep games in PostgreSQL: {cause}") from error
    with closing(server.database):
        try:
            join_peers(server, redis)
        except ValueError as error:
            raise click.UsageError("--redis takes a URL such as redis://host:6379") from error
        yield server


def _announce(addresses: Addresses, owner_link: str | None, place: str) -> None:
    address = addresses.best()
    click.echo(qr_text(address))
    click.echo(f"Tablée is running at {address}")
    if addresses.public_url:
        click.echo(f"Its proxy should forward to {addresses.local}")
    elif addresses.only_here(address):
        click.echo("Only this computer can reach that address; phones need a shared network.")
    if owner_link:
        click.echo(f"Your own link, not to be shared: {owner_link}")
    else:
        click.echo(f"To sign in, run `tablee key` and open {address}/?key=KEY")
    click.echo(f"Games are kept in {place}")
    click.echo("Press Ctrl+C to stop. Every move is already saved.")
