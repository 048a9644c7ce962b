"""`tablee key`."""

from contextlib import closing
from pathlib import Path

import click

from tablee_server.cli.databases import chosen_place, data_option, database_option
from tablee_server.errors import Unavailable
from tablee_server.store.database import Database
from tablee_server.store.ids import FIRST_SPACE
from tablee_server.store.schema import UnusableDatabase
from tablee_server.store.sqlite import FILE_NAME
from tablee_server.store.tokens import Tokens


@click.command()
@data_option
@database_option
def key(data: Path, database: str | None) -> None:
    """Print one more key for the server's owner, even while it runs.

    To sign in with it, add /?key=KEY to the server's address.
    """
    place = chosen_place(data, database)
    if isinstance(place, Path) and not (place / FILE_NAME).is_file():
        raise click.ClickException(f"no games are kept in {data}: name their folder with --data")
    try:
        with closing(Database(place)) as opened:
            click.echo(Tokens(opened).add_key(FIRST_SPACE))
    except (UnusableDatabase, Unavailable) as error:
        raise click.ClickException(f"cannot store a key: {error.__cause__ or error}") from error
