"""The HTTP API of classes."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from flask import Blueprint
from msgspec import Struct, field

from tablee_projections.classes.report import ClassReport
from tablee_server.app.classes.commands import CLASS_COMMANDS
from tablee_server.app.classes.commands.pupils import Pasted
from tablee_server.app.classes.commands.setup import NewClass
from tablee_server.app.classes.lists import ClassList, read_class_list
from tablee_server.web import identity, locale
from tablee_server.web.api.operations import Body, Created, operation
from tablee_server.web.bodies import sent
from tablee_server.web.identity import space
from tablee_server.web.routes.classes.dashboard import TableStatus, dashboard_of

routes = Blueprint("api", __name__)


#: Its receipt is made from the body as it was sent.
SentCommand = Annotated[object, Body(lambda _: sent(), shape=reduce(or_, CLASS_COMMANDS.values()))]


class PastedList(Struct, forbid_unknown_fields=True):
    names: Pasted = ""


class ListedClass(Struct):
    id: str = field(name="class")
    name: str


class ListedClasses(Struct):
    classes: list[ListedClass]


class PupilView(Struct):
    pupil: int
    name: str
    label: str
    table: int
    absent: bool


class ClassView(ListedClass):
    game: str
    edition: str | None
    options: dict[str, Any]
    pupils: list[PupilView]
    tables: list[TableStatus]


@routes.post("/class-lists")
@operation()
def try_list(pasted: PastedList) -> ClassList:
    """Read a pasted list of pupils, and save nothing. For the owner."""
    return read_class_list(pasted.names)


@routes.get("/classes")
@operation()
def listed() -> ListedClasses:
    """List the classes. For the owner."""
    found = space().class_store.listed()
    return ListedClasses([ListedClass(one.id, one.name) for one in found])


@routes.post("/classes")
@operation()
def create(wanted: NewClass) -> Created[ClassView]:
    """Make a class. For the owner."""
    usual_name = locale.translator()("classes.usual_name")
    class_id = space().classes.create(wanted, identity.caller(), usual_name)
    return Created(_view(class_id))


@routes.get("/classes/<class_id>")
@operation()
def view(class_id: str) -> ClassView:
    """Give a class, with its pupils and its tables. For the owner."""
    return _view(class_id)


@routes.post("/classes/<class_id>/commands")
@operation()
def command(class_id: str, body: SentCommand) -> ClassView:
    """Send a class a command. One that has an `id` counts once. For the owner."""
    store = space().class_store
    before = store.find(class_id)
    space().classes.submit(class_id, identity.caller(), body)
    # A table that has yet to start shows its pupils, and one that is over leads to the next.
    # New names change its views too, though no event says so.
    renamed = store.find(class_id).labels() != before.labels()
    for table_id in before.tables:
        (space().tables.announce if renamed else space().presence.notify)(table_id)
    return _view(class_id)


@routes.get("/classes/<class_id>/report")
@operation()
def report(class_id: str) -> ClassReport:
    """Give a class's report. For the owner."""
    return space().classes.report(space().classes.find(class_id), locale.zone())


@routes.delete("/classes/<class_id>")
@operation()
def delete(class_id: str) -> None:
    """Delete a class and its games. For the owner."""
    space().classes.delete(class_id)


def _view(class_id: str) -> ClassView:
    classroom = space().classes.find(class_id)
    names, labels = classroom.names(), classroom.labels()
    pupils = [
        PupilView(one.number, names[one.number], labels[one.number], one.table, one.absent)
        for one in classroom.pupils
    ]
    chosen = {name: getattr(classroom, name) for name in ("name", "game", "edition", "options")}
    return ClassView(id=class_id, **chosen, pupils=pupils, tables=dashboard_of(classroom).tables)
