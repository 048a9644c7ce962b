"""A class as its teacher sees it: each table's summary, with its code and its requests to join."""

from msgspec import Struct
from msgspec.structs import asdict

from tablee_projections.classes.classroom import Classroom
from tablee_projections.classes.overview import TableSummary
from tablee_projections.classes.places import Place
from tablee_server.web.identity import space
from tablee_server.web.origins import origin


class TableStatus(TableSummary, frozen=True, kw_only=True):
    code: str
    join_url: str
    #: Whether its device is connected.
    online: bool
    #: The devices that ask to be its device.
    requests: list[str]


class Dashboard(Struct, frozen=True):
    address: str
    tables: list[TableStatus]


def dashboard_of(classroom: Classroom) -> Dashboard:
    address = space().addresses.best(origin(), classroom.address)
    summaries = space().classes.summaries(classroom)
    return Dashboard(address, [_status(classroom, summary, address) for summary in summaries])


def _status(classroom: Classroom, summary: TableSummary, address: str) -> TableStatus:
    room = space().presence.rooms[summary.table]
    online = space().presence.devices_online(summary.table)
    code = space().classes.code_of(Place(classroom.id, summary.number))
    return TableStatus(
        **asdict(summary),
        code=code,
        join_url=f"{address}/join?code={code}",
        online=not online.isdisjoint(summary.devices),
        requests=list(room.requests),
    )
