"""Choosing a table's edition. It is no command, so that no host but the owner can send it."""

import secrets
from contextlib import suppress
from typing import Any

from flask import Blueprint
from msgspec import Struct

from tablee_server.errors import Refusal
from tablee_server.registry import RULEBOOKS
from tablee_server.store.editions import Saved
from tablee_server.web import identity
from tablee_server.web.api.operations import operation
from tablee_server.web.identity import space

routes = Blueprint("lobby", __name__)


class EditionChoice(Struct, forbid_unknown_fields=True):
    #: None for our edition.
    edition: str | None


@routes.post("/tables/<table_id>/edition")
@operation()
def choose(table_id: str, choice: EditionChoice) -> EditionChoice:
    """Choose a table's edition, until the start. For the owner."""
    with space().tables.lock(table_id):
        table = space().tables.now(table_id)
        if table.status != "lobby":
            raise Refusal("edition_pinned")
        former = space().tables.rulebook(table_id).edition()
        saved = identity.access().saved_edition(table.game, choice.edition)
        space().editions.give(table_id, saved)
    _refit(table_id, former)
    return choice


def follow(saved: Saved, former: object) -> None:
    """The tables and classes that are waiting to play an edition keep up with its changes."""
    for table_id in space().editions.tables_with(saved.id):
        # The edition is saved already, and a damaged table must not hold up the others.
        with suppress(Refusal):
            _refit(table_id, former)
    edition = space().editions.content(saved)
    for classroom in (one for one in space().class_store.listed() if one.edition == saved.id):
        if changes := RULEBOOKS[saved.game].refit(classroom.options, former, edition):
            with suppress(Refusal):
                space().classes.submit(classroom.id, identity.caller(), _configuring(changes))


def withdraw(edition_id: str, former: object) -> None:
    """The tables that were waiting to play a deleted edition go back to ours."""
    for table_id in space().editions.tables_with(edition_id):
        with suppress(Refusal):
            with space().tables.lock(table_id):
                if space().tables.now(table_id).status == "lobby":
                    space().editions.give(table_id, None)
            _refit(table_id, former)


def _refit(table_id: str, former: object) -> None:
    """A lobby's options name families, books or topics of the `former` edition."""
    tables = space().tables
    if (table := tables.now(table_id)).status == "lobby":
        rulebook = tables.rulebook(table_id)
        if changes := rulebook.refit(table.options, former, rulebook.edition()):
            tables.submit(table_id, identity.caller(), _configuring(changes))
    space().presence.notify(table_id)


def _configuring(options: dict[str, Any]) -> dict[str, Any]:
    return {"id": secrets.token_hex(8), "type": "configure", "options": options}
