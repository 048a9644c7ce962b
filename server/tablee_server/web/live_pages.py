"""What a table's live pages are rendered from: a view, and what is around the table."""

from typing import Any

from msgspec import Struct

from tablee_events.table import Colour
from tablee_projections.classes.places import Place, place_of
from tablee_projections.table import Table
from tablee_server.app.access import Access
from tablee_server.app.join_requests import JoinRequest
from tablee_server.app.room import Watcher
from tablee_server.app.services import Services
from tablee_server.engine.kit.turns import Mark
from tablee_server.engine.seating import free_colours, has_room, retire_in
from tablee_server.records.audit.report import spelt_fingerprints
from tablee_server.registry import RULEBOOKS
from tablee_server.store.editions import Saved
from tablee_server.views.table import VISITOR, live_view
from tablee_server.views.translators import translator_for
from tablee_templates.environment import render


class PageContext(Struct, frozen=True, kw_only=True):
    """What a page shows that is not in its view."""

    device: str | None
    online: set[int]
    #: The seats that have a device of their own, which is neither this one nor connected.
    offline: set[int]
    #: No other device has come to this table.
    alone: bool
    #: Each by its device, and the seat that already has the name under which it asks, if any.
    requests: dict[str, JoinRequest]
    namesakes: dict[str, int]
    #: A host on a device that the table has never seen may be one of its absent players.
    may_be_returning: bool
    shared_devices: tuple[str, ...]
    free_colours: list[Colour]
    has_room: bool
    has_moves_to_undo: bool
    just_resumed: bool
    may_leave: bool
    #: A class does it in its own register, which must stay in step with its tables.
    marks_absences: bool
    place: Place | None
    #: Before a class's game, those who are put at this table, and whether each is absent.
    pupils: dict[str, bool]
    barred: bool
    looks_back: bool
    held: bool
    record_withheld: str | None
    address: str
    addresses: dict[str, str]
    unreachable: bool
    code: str
    rematch: str | None
    #: For the owner, in the lobby of a game that has editions: those saved, and the one chosen.
    editions: list[Saved] | None
    edition: Saved | None


def live_values(
    services: Services, table_id: str, watcher: Watcher, access: Access | None = None
) -> dict[str, Any]:
    """The watcher's token says who is looking, unless `access` does."""
    access = access or services.access(services.credentials.identify(watcher.token))
    whole, rulebook = services.tables.now(table_id), services.tables.rulebook(table_id)
    table = access.table_shown(table_id, whole)
    actor = VISITOR if watcher.page == "screen" else access.caller.at(table)
    view, fragments = live_view(table, actor, rulebook), services.presence.rooms[table_id].fragments
    say = translator_for(watcher.language, table, watcher.zone)
    shared = watcher.language, str(watcher.zone), view.currency, view.options, view.seats
    return {
        "view": view,
        "t": say,
        "page": watcher.page,
        "table_id": table_id,
        "ctx": _context(services, access, table_id, table, watcher),
        "reused": fragments.reuse(view.version, *shared, table is whole),
        "games": RULEBOOKS,
        "edition": rulebook.edition() if actor.hosts and view.status == "lobby" else None,
        # Before the end, a hash would let anyone test their guess at a secret.
        "fingerprints": spelt_fingerprints(table.moves, say) if view.status == "finished" else (),
    }


def live_fragment(services: Services, table_id: str, watcher: Watcher) -> dict[str, Any]:
    values = live_values(services, table_id, watcher)
    return {"version": values["view"].version, "html": render("table/live.html", values)}


def _context(
    services: Services, access: Access, table_id: str, table: Table[Any], watcher: Watcher
) -> PageContext:
    device, roster, rulebook = access.caller.device, table.roster, RULEBOOKS[table.game]
    hosts = watcher.page != "screen" and access.caller.at(table).hosts
    room, place = services.presence.rooms[table_id], place_of(table_id)
    connected = services.presence.devices_online(table_id)
    online = {seat.number for seat in roster.seats if seat.device in connected}
    others = {seat.number for seat in roster.seats if seat.device not in (None, device)}
    requests = {d: request for d, request in room.requests.items() if hosts or d == device}
    namesakes = {d: roster.namesake(one.name) for d, one in requests.items() if one.name}
    address = services.presence.address_for(table_id, watcher.origin)
    lobby, over = table.status == "lobby", table.status == "finished"
    is_new_host = hosts and device not in roster.roles and roster.seat_on(device) is None
    classroom = services.class_store.find(place.class_id) if place and lobby else None
    return PageContext(
        device=device,
        online=online,
        offline=others - online,
        alone=not others and room.tokens_online() <= {watcher.token},
        requests=requests,
        namesakes={d: seat.number for d, seat in namesakes.items() if seat},
        may_be_returning=is_new_host and not (place or over) and bool(others - online),
        shared_devices=roster.shared if hosts else (),
        free_colours=free_colours(rulebook, table),
        has_room=has_room(rulebook, table),
        has_moves_to_undo=any(table.undoable()),
        just_resumed=table.just_resumed,
        may_leave=retire_in(rulebook) is not None,
        marks_absences=not place and Mark in rulebook.commands,
        place=place,
        pupils=classroom.register(place.number) if classroom and place else {},
        barred=not access.is_admitted(table_id, table),
        looks_back=access.may_look_back(table_id),
        held=services.in_use.is_held(table_id, table),
        record_withheld=access.why_no_record(table_id) if over or table.imported else None,
        address=address,
        addresses=services.addresses.choices(watcher.origin) if hosts else {},
        unreachable=services.addresses.only_here(address),
        code="" if place or table.imported else services.directory.code_of(table_id),
        rematch=services.directory.rematch_of(table_id),
        editions=access.saved_editions(table.game) if lobby else None,
        edition=access.edition_given(table_id) if lobby else None,
    )
