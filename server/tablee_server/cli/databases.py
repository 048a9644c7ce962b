"""The options `--data` and `--database`, which several commands take."""

from importlib.util import find_spec
from pathlib import Path

import click
from click.core import ParameterSource

from tablee_server.store.sqlite import usual_folder


def _checked(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url and not url.startswith(("postgresql://", "postgres://")):
        raise click.UsageError("--database takes a URL such as postgresql://user@host/tablee")
    if url and not all(map(find_spec, ("psycopg", "psycopg_pool", "redis"))):
        raise click.ClickException("--database needs the `cluster` extra: pip install '.[cluster]'")
    return url


database_option = click.option(
    "--database",
    envvar="TABLEE_DATABASE",
    callback=_checked,
    help="PostgreSQL URL, in place of --data.",
)

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=usual_folder,
    help="Folder in which games are kept.",
)


def chosen_place(data: Path, database: str | None) -> Path | str:
    """What was typed goes before the environment, which names one database for both of a move."""
    source = click.get_current_context().get_parameter_source
    if source("data") is not ParameterSource.COMMANDLINE:
        return database or data
    if source("database") is ParameterSource.COMMANDLINE:
        raise click.UsageError("give either --data or --database")
    return data
