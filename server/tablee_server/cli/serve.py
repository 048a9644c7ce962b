"""`tablee serve`."""

import errno
import signal
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final
from urllib.parse import urlsplit

import click
import gevent
from filelock import FileLock, Timeout

from tablee_printables.qr import qr_text
from tablee_server.app.addresses import Addresses
from tablee_server.app.services import Services
from tablee_server.cli.log_file import logging_to
from tablee_server.errors import Unavailable
from tablee_server.store.schema import UnusableDatabase
from tablee_server.store.sqlite import usual_folder
from tablee_server.web.application import create_app
from tablee_server.web.pacing import Shares, pace
from tablee_server.web.server import listen, server_for, tune_process

DEFAULT_PORT: Final = 8642
LOCK_NAME: Final = "server.lock"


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


@click.command()
@click.option("--host", default="0.0.0.0", help="Address to listen on; by default, all of them.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--data", type=click.Path(path_type=Path), help="Folder in which games are kept.")
@click.option("--public-url", callback=_origin, help="Address of a proxy in front of the server.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--database", envvar="TABLEE_DATABASE", help="PostgreSQL URL, in place of --data.")
@click.option(
    "--redis", envvar="TABLEE_REDIS", help="Redis URL, for servers that share a database."
)
def serve(
    host: str,
    port: int,
    data: Path | None,
    public_url: str | None,
    no_browser: bool,
    database: str | None,
    redis: str | None,
) -> None:
    """Run the server."""
    if redis and not database:
        raise click.UsageError("--redis is for servers that share a database: add --database")
    listener = _listen(host, port)
    addresses = Addresses(host, listener.getsockname()[1], public_url)
    folder = (data or usual_folder()).resolve()
    home = _in_postgres(database, redis, addresses) if database else _in_folder(folder, addresses)
    # Servers that share a database may share a machine too.
    log = folder / (f"tablee-{addresses.port}.log" if database else "tablee.log")
    with home as services, logging_to(log):
        pace(app := create_app(services), Shares())
        server = server_for(app, listener)
        tune_process()
        server.start()
        gevent.spawn(services.keep_tidy)
        for stop in (signal.SIGINT, signal.SIGTERM):
            gevent.signal_handler(stop, server.close)
        owner_link = f"{public_url or addresses.local}/?key={services.credentials.owner_key}"
        _announce(addresses, owner_link, "PostgreSQL" if database else str(folder))
        if not no_browser:
            # Some browsers hold their caller until they close.
            threading.Thread(target=webbrowser.open, args=[owner_link], daemon=True).start()
        server.serve_forever()


def _listen(host: str, port: int) -> Any:
    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"port {port} is in use, perhaps by Tablée itself: close it or use --port"
        else:
            problem = f"cannot listen on {host}, port {port}: {error.strerror or error}"
        raise click.ClickException(problem) from error


@contextmanager
def _in_folder(folder: Path, addresses: Addresses) -> Iterator[Services]:
    lock = FileLock(folder / LOCK_NAME, timeout=0)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
        services = Services(folder, addresses)
    except Timeout as error:
        problem = f"another Tablée is running on {folder}: use that one, or another --data"
        raise click.ClickException(problem) from error
    except (OSError, UnusableDatabase, Unavailable) as error:
        cause = error.strerror if isinstance(error, OSError) else error.__cause__ or error
        problem = f"cannot keep games in {folder} ({cause}): choose another folder with --data"
        raise click.ClickException(problem) from error
    with closing(services.database):
        yield services
        services.eraser.catch_up()
    lock.release()


@contextmanager
def _in_postgres(url: str, redis: str | None, addresses: Addresses) -> Iterator[Services]:
    if not url.startswith(("postgresql://", "postgres://")):
        raise click.UsageError("--database takes a URL such as postgresql://user@host/tablee")
    try:
        from tablee_server.cluster.peers import join_peers

        services = Services(url, addresses)
    except ImportError as error:
        problem = "--database needs the `cluster` extra: pip install '.[cluster]'"
        raise click.ClickException(problem) from error
    except (UnusableDatabase, Unavailable) as error:
        cause = error.__cause__ if isinstance(error, Unavailable) else error
        raise click.ClickException(f"cannot keep games in PostgreSQL: {cause}") from error
    with closing(services.database):
        try:
            join_peers(services, redis)
        except ValueError as error:
            raise click.UsageError("--redis takes a URL such as redis://host:6379") from error
        yield services


def _announce(addresses: Addresses, owner_link: str, place: str) -> None:
    address = addresses.best()
    click.echo(qr_text(address))
    click.echo(f"Tablée is running at {address}")
    if addresses.public_url:
        click.echo(f"Its proxy should forward to {addresses.local}")
    elif addresses.only_here(address):
        click.echo("Only this computer can reach that address; phones need a shared network.")
    click.echo(f"Your own link, not to be shared: {owner_link}")
    click.echo(f"Games are kept in {place}")
    click.echo("Press Ctrl+C to stop. Every move is already saved.")
