"""The HTTP API for spaces and their keys."""

from datetime import date

from flask import Blueprint
from msgspec import Struct

from tablee_server.engine.fields import Name
from tablee_server.errors import Forbidden, Missing
from tablee_server.store.ids import FIRST_SPACE
from tablee_server.web import clients, identity
from tablee_server.web.context import server
from tablee_server.web.identity import require_operator, require_owner, space
from tablee_server.web.operations import Created, operation
from tablee_server.web.signing_in import sign_out

routes = Blueprint("spaces", __name__, url_prefix="/api/v1")


class NewSpace(Struct, forbid_unknown_fields=True):
    name: Name


class Key(Struct):
    key: str
    link: str


class MadeSpace(Key):
    space: str


class ListedSpace(Struct):
    space: str
    name: str
    made: date
    used: date
    bytes: int


class Spaces(Struct):
    spaces: list[ListedSpace]


def _require_may_make() -> None:
    if server().admission is None:
        raise Missing("no_spaces")
    if not identity.access().is_operator:
        if server().admission == "invited":
            raise Forbidden("spaces_invited")
        server().new_spaces.take(clients.client())


@routes.post("/spaces")
@operation(_require_may_make)
def make(wanted: NewSpace) -> Created[MadeSpace]:
    """Make a space. Its key is shown this once."""
    space_id, key = server().make_space(wanted.name)
    return Created(MadeSpace(key, identity.owner_link(key), space_id))


@routes.get("/spaces")
@operation(require_operator)
def listed() -> Spaces:
    """List the spaces, for the operator."""
    sizes = server().sizes()
    return Spaces([ListedSpace(s.space, s.name, s.made, s.used, size) for s, size in sizes])


@routes.post("/spaces/<space_id>/key")
@operation(require_operator)
def change_key_of(space_id: str) -> Key:
    """Give a space a new key, for an owner who has lost the link.

    The old one stops working, so that the operator cannot look in unnoticed.
    """
    key = server().space(space_id).change_key()
    return Key(key, identity.owner_link(key))


@routes.delete("/spaces/<space_id>")
@operation(require_operator)
def erase_other(space_id: str) -> None:
    """Erase a space, as the operator."""
    if space_id == FIRST_SPACE:
        raise Missing("unknown_space")
    server().erase(server().space(space_id))


@routes.delete("/space")
@operation(require_owner)
def erase() -> None:
    """Erase the caller's space and all in it. The first space is emptied, and keeps its keys."""
    server().erase(space())


@routes.post("/owner/key")
@operation(require_owner)
def change_key() -> Key:
    """Change the key. The old ones stop working, and every browser is signed out."""
    key = space().change_key()
    return Key(key, identity.owner_link(key))


@routes.delete("/owner/browser")
@operation(require_owner)
def sign_browser_out() -> None:
    """Sign out the browser whose cookie came with the request."""
    sign_out()
