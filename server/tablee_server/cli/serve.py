"""`tablee serve`."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Final, get_args
from urllib.parse import urlsplit

import click
import gevent
from gevent.pywsgi import WSGIServer
from greenlet import greenlet

from tablee_printables.qr import qr_text
from tablee_server.app.addresses import Addresses
from tablee_server.app.machine import Machine
from tablee_server.app.server import Admission, Server, is_hosted
from tablee_server.cli import data_folder, upkeep
from tablee_server.cli.databases import database_option
from tablee_server.cli.log_file import logging_to
from tablee_server.cli.ports import DEFAULT_PORT, take_first_free_port, take_port
from tablee_server.cli.window import open_browser
from tablee_server.errors import Unavailable
from tablee_server.store.schema import NewerDatabase, UnusableDatabase
from tablee_server.store.sqlite import usual_folder
from tablee_server.store.storage import QUOTA_MB
from tablee_server.web.application import create_app
from tablee_server.web.limits.pacing import Shares, pace
from tablee_server.web.wsgi import server_for, tune_process

#: A second launch waits this long for the browser to have been started.
BROWSER_START_SECONDS: Final = 5

_Start = Callable[[Path | str], Server]


def _origin(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            # Written as browsers write an origin, to which it is compared.
            default_port = ":443" if parts.scheme == "https" else ":80"
            return f"{parts.scheme}://{parts.netloc.lower().removesuffix(default_port)}"
    raise click.BadParameter("give an address with no path, such as https://tablee.example.org")


def _origins(context: click.Context, option: click.Parameter, urls: list[str]) -> tuple[str, ...]:
    return tuple(str(_origin(context, option, url)) for url in urls)


@click.command()
@click.option("--host", default="0.0.0.0", help="Address to listen on; by default, all of them.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"By default {DEFAULT_PORT}, or the next one free.",
)
@click.option("--data", type=click.Path(path_type=Path), help="Folder in which games are kept.")
@click.option(
    "--allow-origin",
    "allowed_origins",
    multiple=True,
    callback=_origins,
    metavar="ORIGIN",
    help="Let pages at this address call the API with a token. Repeat it for several.",
)
@click.option(
    "--public-url",
    envvar="TABLEE_PUBLIC_URL",
    callback=_origin,
    help="Address of a proxy in front of the server.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@database_option
@click.option(
    "--redis", envvar="TABLEE_REDIS", help="Redis URL, for servers that share a database."
)
@click.option(
    "--spaces",
    type=click.Choice(get_args(Admission)),
    envvar="TABLEE_SPACES",
    help="Give each teacher or family a private space: made by anyone, or only by you.",
)
@click.option(
    "--quota",
    type=click.IntRange(1),
    default=QUOTA_MB,
    show_default=True,
    envvar="TABLEE_QUOTA",
    help="The megabytes that one space may store.",
)
@click.option("--no-link", is_flag=True, help="Keep your link out of the output: see `tablee key`.")
@click.option(
    "--metrics-token",
    envvar="TABLEE_METRICS_TOKEN",
    help="A secret with which Prometheus may read the metrics, and nothing else.",
)
def serve(
    host: str,
    port: int | None,
    data: Path | None,
    public_url: str | None,
    allowed_origins: tuple[str, ...],
    no_browser: bool,
    database: str | None,
    redis: str | None,
    spaces: Admission | None,
    quota: int,
    no_link: bool,
    metrics_token: str | None,
) -> None:
    """Run the server."""
    if redis and not database:
        raise click.UsageError("--redis is for servers that share a database: add --database")
    folder = (data or usual_folder()).resolve()
    personal = not is_hosted(public_url, spaces, database or folder)
    with ExitStack() as running:
        try:
            if not database:
                running.enter_context(data_folder.holding(folder, port))
        except data_folder.AlreadyRunning as other:
            shown = "" if no_link else f" Your own link, not to be shared: {other.link}"
            click.echo(f"Tablée is already running.{shown}")
            if not no_browser:
                open_browser(other.link).join(BROWSER_START_SECONDS)
            return
        if port is None and personal:
            listener = take_first_free_port(host, DEFAULT_PORT)
        else:  # A proxy or a program expects this very port.
            listener = take_port(host, DEFAULT_PORT if port is None else port)
        running.enter_context(listener)
        addresses = Addresses(
            host, listener.getsockname()[1], public_url, allowed_origins=allowed_origins
        )
        start = partial(Server, addresses=addresses, admission=spaces, quota_mb=quota)
        server = running.enter_context(
            _in_postgres(database, redis, start)
            if database
            else _in_folder(folder, listener, start)
        )
        # Servers that share a database may share a machine too.
        log = folder / (f"tablee-{addresses.port}.log" if database else "tablee.log")
        running.enter_context(logging_to(log))
        machine = Machine(
            server.database, None if database else folder, log, personal, database, metrics_token
        )
        pace(app := create_app(server, machine), Shares())
        link = None if no_link else _owner_link(server)
        _run(server_for(app, listener), server, machine, link, browser=not no_browser)
    if machine.ending == "restart":
        _start_again(addresses.port)


def _run(
    http: WSGIServer, server: Server, machine: Machine, link: str | None, *, browser: bool
) -> None:
    tune_process()
    http.start()
    machine.stop = http.close
    for stop in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(stop, http.close)
    chores: list[greenlet] = [
        gevent.spawn(server.keep_tidy),
        gevent.spawn(server.arrivals.keep_looking),
        gevent.spawn(upkeep.back_up_daily, server, machine),
    ]
    if machine.personal:
        chores.append(gevent.spawn(upkeep.stay_awake_for_games, server))
    _announce(server.addresses, link, str(machine.folder or "PostgreSQL"))
    if browser and link:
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
