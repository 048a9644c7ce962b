"""Until the start, a table's or a class's options keep up with its edition."""

from contextlib import suppress
from typing import Any

from tablee_server.app.space import Space
from tablee_server.app.tables import with_new_id
from tablee_server.errors import Refusal
from tablee_server.registry import RULEBOOKS
from tablee_server.store.credentials import Caller
from tablee_server.store.editions import Saved


def choose_edition(space: Space, caller: Caller, table_id: str, edition_id: str | None) -> None:
    with space.tables.lock(table_id):
        table = space.tables.now(table_id)
        if table.status != "lobby":
            raise Refusal("edition_pinned")
        former = space.tables.rulebook(table_id).edition()
        space.editions.give(table_id, space.access(caller).saved_edition(table.game, edition_id))
    _refit(space, caller, table_id, former)


def follow_edition(space: Space, caller: Caller, saved: Saved, former: object) -> None:
    """The tables and classes that are waiting to play an edition keep up with its changes."""
    for table_id in space.editions.tables_with(saved.id):
        # The edition is saved already, and a damaged table must not hold up the others.
        with suppress(Refusal):
            _refit(space, caller, table_id, former)
    edition = space.editions.content(saved)
    for classroom in (one for one in space.class_store.listed() if one.edition == saved.id):
        if changes := RULEBOOKS[saved.game].refit(classroom.options, former, edition):
            with suppress(Refusal):
                space.classes.submit(classroom.id, caller, _configuring(changes))


def withdraw_edition(space: Space, caller: Caller, edition_id: str, former: object) -> None:
    """The tables that were waiting to play a deleted edition go back to ours."""
    for table_id in space.editions.tables_with(edition_id):
        with suppress(Refusal):
            with space.tables.lock(table_id):
                if space.tables.now(table_id).status == "lobby":
                    space.editions.give(table_id, None)
            _refit(space, caller, table_id, former)


def _refit(space: Space, caller: Caller, table_id: str, former: object) -> None:
    """A lobby's options name families, books or topics of the `former` edition."""
    if (table := space.tables.now(table_id)).status == "lobby":
        rulebook = space.tables.rulebook(table_id)
        if changes := rulebook.refit(table.options, former, rulebook.edition()):
            space.tables.submit(table_id, caller, _configuring(changes))
    space.presence.notify(table_id)


def _configuring(options: dict[str, Any]) -> dict[str, Any]:
    return with_new_id({"type": "configure", "options": options})
