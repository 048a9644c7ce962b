"""`tablee backup` and `tablee restore`."""

import os
from pathlib import Path

import click

from tablee_server.app.machine import back_up
from tablee_server.app.moving.file import is_space_file
from tablee_server.cli.databases import chosen_place, data_option, database_option
from tablee_server.store import backups
from tablee_server.store.schema import UnusableDatabase


def _named(place: Path | str) -> str:
    """A URL may hold a password."""
    return str(place) if isinstance(place, Path) else "the PostgreSQL database"


def _restore(file: Path, place: Path | str) -> int:
    if isinstance(place, str):
        from tablee_server.store import postgres_backups  # It needs the `cluster` extra.

        return postgres_backups.restore(file, place)
    if backups.is_in_use(place):
        raise click.ClickException(
            f"{place} holds games already: stop Tablée and rename that folder, or use --data"
        )
    return backups.restore(file, place)


@click.command()
@click.argument("name", metavar="[FILE]", type=click.Path(), default=".")
@data_option
@database_option
def backup(name: str, data: Path, database: str | None) -> None:
    """Copy all games, editions and classes into one file, even while games run.

    Given a folder, or nothing, it names the file after the date.
    """
    file, place = Path(name), chosen_place(data, database)
    if file.is_dir() or name.endswith(("/", os.sep)):
        file /= backups.dated_name()
    if file.exists():
        raise click.ClickException(f"{file} exists already: choose another name")
    try:
        tables = back_up(place, file)
    except UnusableDatabase as error:
        raise click.ClickException(f"cannot back up {_named(place)} ({error})") from error
    except OSError as error:
        raise click.ClickException(f"cannot write {file}: {error.strerror}") from error
    click.echo(f"Wrote {file} (tables: {tables}). It holds every name: keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@database_option
def restore(file: Path, data: Path, database: str | None) -> None:
    """Put a backup into a folder or a PostgreSQL database that holds no games yet."""
    place = chosen_place(data, database)
    if is_space_file(file):
        raise click.ClickException(
            f"{file} is not a backup: on the owner's page, choose “Add a file” to bring it in"
        )
    try:
        tables = _restore(file, place)
    except UnusableDatabase as error:
        raise click.ClickException(f"cannot restore {file} ({error})") from error
    except OSError as error:
        folder = place if isinstance(place, Path) else "the temporary folder"
        raise click.ClickException(f"cannot write in {folder}: {error.strerror}") from error
    click.echo(f"Restored {file} (tables: {tables}) into {_named(place)}")
