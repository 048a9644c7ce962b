"""`tablee backup` and `tablee restore`."""

import os
from pathlib import Path

import click

from tablee_server.store import backups
from tablee_server.store.schema import UnusableDatabase
from tablee_server.store.sqlite import usual_folder

_data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=usual_folder,
    help="Folder in which games are kept.",
)


@click.command()
@click.argument("name", metavar="[FILE]", type=click.Path(), default=".")
@_data_option
def backup(name: str, data: Path) -> None:
    """Copy all games, editions and classes into one file, even while games run.

    Given a folder, or nothing, it names the file after the date.
    """
    file = Path(name)
    if file.is_dir() or name.endswith(("/", os.sep)):
        file /= backups.dated_name()
    if file.exists():
        raise click.ClickException(f"{file} exists already: choose another name")
    try:
        tables = backups.back_up(data, file)
    except UnusableDatabase as error:
        raise click.ClickException(f"cannot back up {data} ({error})") from error
    except OSError as error:
        raise click.ClickException(f"cannot write {file}: {error.strerror}") from error
    click.echo(f"Wrote {file} (tables: {tables}). It holds every name: keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_data_option
def restore(file: Path, data: Path) -> None:
    """Put a backup into a folder that holds no games yet."""
    if backups.is_in_use(data):
        raise click.ClickException(
            f"{data} holds games already: stop Tablée and rename that folder, or use --data"
        )
    try:
        tables = backups.restore(file, data)
    except UnusableDatabase as error:
        raise click.ClickException(f"cannot restore {file} ({error})") from error
    except OSError as error:
        raise click.ClickException(f"cannot write in {data}: {error.strerror}") from error
    click.echo(f"Restored {file} (tables: {tables}) into {data}")
