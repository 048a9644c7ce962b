"""`tablee serve` and its options."""

from contextlib import suppress
from pathlib import Path
from typing import Any, get_args
from urllib.parse import urlsplit

import click

from tablee_server.app.server import Admission
from tablee_server.cli.databases import database_option
from tablee_server.cli.ports import DEFAULT_PORT
from tablee_server.cli.running import ServeOptions, run_server
from tablee_server.store.storage import QUOTA_MB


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
def serve(**chosen: Any) -> None:
    """Run the server."""
    options = ServeOptions(**chosen)
    if options.redis and not options.database:
        raise click.UsageError("--redis is for servers that share a database: add --database")
    run_server(options)
