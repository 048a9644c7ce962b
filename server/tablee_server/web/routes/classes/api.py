"""The HTTP API of classes."""

from flask import Blueprint, Response
from msgspec import Struct

from tablee_server.app.classes.commands.pupils import Pasted
from tablee_server.app.classes.commands.setup import NewClass
from tablee_server.app.classes.lists import read_class_list
from tablee_server.web import identity
from tablee_server.web.bodies import reply, sent, sent_as
from tablee_server.web.context import services
from tablee_server.web.routes.classes.dashboard import dashboard_of

routes = Blueprint("api", __name__)


class PastedList(Struct, forbid_unknown_fields=True):
    names: Pasted = ""


@routes.post("/class-lists")
def try_list() -> Response:
    return reply(read_class_list(sent_as(PastedList).names))


@routes.get("/classes")
def listed() -> Response:
    found = services().class_store.listed()
    return reply({"classes": [{"class": one.id, "name": one.name} for one in found]})


@routes.post("/classes")
def create() -> Response:
    usual_name = identity.translator()("classes.usual_name")
    class_id = services().classes.create(sent_as(NewClass), identity.caller(), usual_name)
    return _view(class_id, 201)


@routes.get("/classes/<class_id>")
def view(class_id: str) -> Response:
    return _view(class_id)


@routes.post("/classes/<class_id>/commands")
def command(class_id: str) -> Response:
    store = services().class_store
    before = store.find(class_id)
    services().classes.submit(class_id, identity.caller(), sent())
    # A table that has yet to start shows its pupils, and one that is over leads to the next.
    # New names change its views too, though no event says so.
    renamed = store.find(class_id).labels() != before.labels()
    for table_id in before.tables:
        (services().tables.announce if renamed else services().presence.notify)(table_id)
    return _view(class_id)


@routes.get("/classes/<class_id>/report")
def report(class_id: str) -> Response:
    return reply(services().classes.report(services().classes.find(class_id), identity.zone()))


@routes.delete("/classes/<class_id>")
def delete(class_id: str) -> Response:
    services().classes.delete(class_id)
    return reply({})


def _view(class_id: str, status: int = 200) -> Response:
    classroom = services().classes.find(class_id)
    names, labels = classroom.names(), classroom.labels()
    pupils = [
        {
            "pupil": pupil.number,
            "name": names[pupil.number],
            "label": labels[pupil.number],
            "table": pupil.table,
            "absent": pupil.absent,
        }
        for pupil in classroom.pupils
    ]
    chosen = {name: getattr(classroom, name) for name in ("name", "game", "edition", "options")}
    tables = dashboard_of(classroom).tables
    return reply({"class": class_id, **chosen, "pupils": pupils, "tables": tables}, status)
