"""The HTTP API: tables, their views, their commands and their records."""

from typing import Annotated, Any

from flask import Blueprint, Response
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import asdict

from tablee_events.pictures import pictures_in
from tablee_events.record import record_of
from tablee_projections.answers import pinned_edition
from tablee_projections.classes.places import place_of
from tablee_projections.view import view_of
from tablee_server.app.rematches import open_rematch
from tablee_server.engine.fields import Label, Name, Names
from tablee_server.engine.opening import (
    first_company,
    require_company,
    settled,
)
from tablee_server.errors import Missing, Refusal, Unavailable
from tablee_server.jobs.slices import in_slices
from tablee_server.registry import RULEBOOKS
from tablee_server.store.credentials import Caller
from tablee_server.views.table import as_json, common_json, live_view
from tablee_server.web import identity, locale
from tablee_server.web.api.operations import (
    Body,
    Created,
    GameName,
    GameOptions,
    Media,
    operation,
    schema_named,
)
from tablee_server.web.bodies import sent
from tablee_server.web.context import table_asked_for
from tablee_server.web.downloads import download
from tablee_server.web.guard import require_host, require_known
from tablee_server.web.identity import space
from tablee_server.web.limits import clients
from tablee_server.web.links import join_url
from tablee_server.web.origins import origin
from tablee_server.web.spaces.own import require_no_stray_table

routes = Blueprint("tables", __name__, url_prefix="/api/v1")


#: It is decoded under the table's lock, as a command of that table's game.
SentCommand = Annotated[
    object, Body(lambda _: sent(), shape=Annotated[Any, schema_named("AnyCommand")])
]
EncodedView = Annotated[Raw, schema_named("AnyView")]
RecordFile = Annotated[Response, Media(("application/x-ndjson",))]


class NewTable(Struct, forbid_unknown_fields=True):
    game: GameName
    options: GameOptions | None = None
    edition: str | None = None
    title: Label | None = None
    #: The name under which the sender takes the first seat, and those of the computer's seats.
    player: Name | None = None
    computers: Names = ()


class Rematch(Struct, forbid_unknown_fields=True):
    #: By default, the same game with the same options.
    game: GameName | None = None
    options: GameOptions = {}


class Address(Struct, forbid_unknown_fields=True):
    address: str


class TableLinks(Struct):
    table: str
    join_url: str
    code: str


class OpenedTable(TableLinks):
    #: A browser has it in a cookie instead.
    host_token: str | UnsetType = UNSET


class Receipt(Struct):
    version: int


@routes.post("/tables")
@operation()
def open_table(wanted: NewTable) -> Created[OpenedTable]:
    """Open a table, as its host."""
    identity.access().require_may_open()
    require_no_stray_table()
    rulebook = RULEBOOKS.asked_for(wanted.game)
    edition = identity.access().saved_edition(wanted.game, wanted.edition)
    cards = space().editions.content(edition) if edition else rulebook.edition()
    options = settled(rulebook, rulebook.refit({}, cards, cards) | (wanted.options or {}))
    identity.access().require_no_class(wanted.game, cards)  # Before a device is stored for them.
    require_company(rulebook, wanted.player, wanted.computers)
    space().count_opening(identity.caller(), clients.client())
    host, given = identity.device_to_admit()
    table_id = space().tables.new_id()
    # The owner's key gets a host's token like anyone, and the table is the owner's all the same.
    opener = Caller(host.device, identity.caller().owner)
    company = first_company(host.device, wanted.player, wanted.computers)
    space().tables.open(table_id, opener, wanted.game, options, company, wanted.title or "")
    space().presence.rooms[table_id].host_address = clients.address()
    if edition:
        space().editions.give(table_id, edition)
    return Created(OpenedTable(**asdict(_links(table_id)), host_token=given.get("token", UNSET)))


@routes.get("/tables/<table_id>")
@operation()
def view(table_id: str, at: int | None) -> EncodedView:
    """Give the caller's view of a table, now or as it was at a version."""
    table, actor = identity.visit(table_id)
    if at is None:
        space().computers.note_poll(table_id)
        shown = identity.access().table_shown(table_id, table)
        seen = live_view(shown, actor, space().tables.rulebook(table_id))
    elif 1 <= at <= table.version:
        shown = identity.access().timeline(table_id).table_at(at)
        seen = view_of(shown, table.roster.viewer(actor))
    else:
        raise Missing("unknown_version", number=at)
    return Raw(as_json(seen, common_json(shown, locale.language())))


@routes.post("/tables/<table_id>/commands")
@operation(require_known)
def command(table_id: str, body: SentCommand) -> Receipt:
    """Send a command. Sent again with the same `id`, it counts once."""
    return Receipt(space().tables.submit(table_id, identity.caller(), body))


@routes.get("/tables/<table_id>/record")
@operation()
def record(table_id: str) -> RecordFile:
    """Download a table's record."""
    table, _ = identity.visit(table_id)
    identity.access().require_record(table_id)
    pictures = space().pictures.gather(pictures_in(pinned_edition(table)))
    lines = list(in_slices(space().log.lines(table_id, upto=table.version)))
    if len(lines) < table.version:
        space().tables.now(table_id)  # It was deleted meanwhile, or else it is damaged.
        raise Unavailable("table_damaged")
    content = record_of(lines, table.hash, pictures)
    name = f"tablee-{table.game}-{table.moves[-1].time.astimezone(locale.zone()):%Y-%m-%d}.jsonl"
    return download(content, name, "application/x-ndjson; charset=utf-8")


def _require_may_rematch() -> None:
    if place_of(table_asked_for()):  # It would seat the pupils outside their class.
        raise Refusal("class_rematch")
    require_host()


@routes.post("/tables/<table_id>/rematch")
@operation(_require_may_rematch)
def rematch(table_id: str, wanted: Rematch) -> Created[TableLinks]:
    """Seat the same people at a new table, where their tokens are good too. For the host."""
    next_id = open_rematch(
        space(), identity.caller(), clients.client(), table_id, wanted.game, wanted.options
    )
    return Created(_links(next_id))


@routes.post("/tables/<table_id>/address")
@operation(require_host)
def pick_address(table_id: str, wanted: Address) -> TableLinks:
    """Pick which of the machine's addresses goes into the QR code. For the host."""
    if wanted.address not in space().addresses.choices(origin()):
        raise Refusal("unknown_address")
    space().presence.rooms[table_id].address = wanted.address
    space().presence.notify(table_id)
    return _links(table_id)


def _links(table_id: str) -> TableLinks:
    code = space().directory.code_of(table_id)
    return TableLinks(table_id, join_url(table_id), code)
