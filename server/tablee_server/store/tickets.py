"""Tickets, each of which the running server trades once for the owner's link.

To issue one is to write in the data folder, which only the owner's own programs can. The folder
holds a ticket's hash alone, so reading it gives nothing.
"""

from pathlib import Path

from tablee_server.store.tokens import hashed, new_token


def issue(folder: Path) -> str:
    ticket = new_token()
    _file(folder, ticket).touch()
    return ticket


def redeem(folder: Path, ticket: str) -> bool:
    try:
        _file(folder, ticket).unlink()
    except FileNotFoundError:
        return False
    return True


def _file(folder: Path, ticket: str) -> Path:
    return folder / f"ticket-{hashed(ticket)}"
