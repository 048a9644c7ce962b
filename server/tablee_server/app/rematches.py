"""Seating a finished game's people at a new table."""

from typing import Any

from tablee_server.app.rate_limits import Client
from tablee_server.app.space import Space
from tablee_server.engine.opening import chosen_title, company_of
from tablee_server.errors import Refusal
from tablee_server.registry import RULEBOOKS
from tablee_server.store.credentials import Caller
from tablee_server.store.editions import Saved


def open_rematch(
    space: Space,
    host: Caller,
    client: Client,
    table_id: str,
    game: str | None,
    options: dict[str, Any],
) -> str:
    """Gives the new table's id. A game has one rematch, however often it is asked for."""
    with space.tables.lock(table_id):
        table = space.tables.now(table_id)
        if table.imported:  # Its devices would have their places at the new table.
            raise Refusal("read_only")
        if table.status != "finished":
            raise Refusal("not_finished")
        next_id = space.directory.rematch_of(table_id)
        if next_id is None:
            space.access(host).require_may_open()
            space.count_opening(host, client)
            next_id = _open(space, host, table_id, game or table.game, options)
    rooms = space.presence.rooms
    rooms[next_id].host_address, rooms[next_id].address = client.address, rooms[table_id].address
    space.presence.notify(table_id)
    return next_id


def _open(space: Space, host: Caller, table_id: str, game: str, options: dict[str, Any]) -> str:
    table, next_id = space.tables.now(table_id), space.tables.new_id()
    rulebook = RULEBOOKS[table.game]
    company = space.regulars.told_apart(table_id, company_of(rulebook, table))
    if game == table.game:
        edition = space.access(host).edition_given(table_id)
        options = _options_again(space, table_id, edition) | options
        space.tables.open(next_id, host, game, options, company, chosen_title(rulebook, table))
        space.table_editions.pass_on(table_id, table, next_id, edition)
    else:
        space.tables.open(next_id, host, game, options, company)
    return space.directory.note_rematch(table_id, next_id)


def _options_again(space: Space, table_id: str, edition: Saved | None) -> dict[str, Any]:
    """The edition may have been changed or deleted since the game began."""
    table, rulebook = space.tables.now(table_id), space.tables.rulebook(table_id)
    cards = space.editions.content(edition) if edition else RULEBOOKS[table.game].edition()
    return table.options | rulebook.refit(table.options, rulebook.edition(), cards)
