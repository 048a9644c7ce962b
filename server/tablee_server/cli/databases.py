"""The `--database` option, which several commands take."""

from importlib.util import find_spec

import click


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
