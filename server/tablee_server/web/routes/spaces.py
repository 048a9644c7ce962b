"""The HTTP API for spaces and their keys."""

from datetime import date

from flask import Blueprint
from msgspec import Struct

from tablee_server.errors import Missing, Refusal
from tablee_server.store.ids import FIRST_SPACE
from tablee_server.web.api.operations import Created, operation
from tablee_server.web.context import server
from tablee_server.web.identity import require_operator, require_owner, space
from tablee_server.web.links import owner_link
from tablee_server.web.spaces.making import SpaceName, require_may_make
from tablee_server.web.spaces.own import own_space, require_space
from tablee_server.web.spaces.signing_in import sign_out

routes = Blueprint("spaces", __name__, url_prefix="/api/v1")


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


class SpaceSize(Struct):
    """The first space has no name and no quota."""

    space: str
    name: str
    bytes: int
    quota: int | None


class Spaces(Struct):
    spaces: list[ListedSpace]


@routes.post("/spaces")
@operation(require_may_make)
def make(wanted: SpaceName) -> Created[MadeSpace]:
    """Make a space. Its key is shown this once."""
    space_id, key = server().make_space(wanted.name)
    return Created(MadeSpace(key, owner_link(key), space_id))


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
    return Key(key, owner_link(key))


@routes.delete("/spaces/<space_id>")
@operation(require_operator)
def erase_other(space_id: str) -> None:
    """Erase a space, as the operator."""
    if space_id == FIRST_SPACE:
        raise Missing("unknown_space")
    server().erase(server().space(space_id))


@routes.get("/space")
@operation(require_owner)
def own() -> SpaceSize:
    """Give the name of the caller's space, and the bytes that it stores and may store."""
    storage = space().storage
    return SpaceSize(space().id, own_space().name, storage.measure(), storage.quota)


@routes.patch("/space")
@operation(require_owner)
def rename(wanted: SpaceName, expected: str | None) -> None:
    """Rename the caller's space, unless it is not the one `expected`."""
    require_space(expected)
    if space().id == FIRST_SPACE:
        raise Refusal("first_space_unnamed")
    server().spaces.rename(space().id, wanted.name)


@routes.delete("/space")
@operation(require_owner)
def erase(expected: str | None) -> None:
    """Erase the caller's space and all in it, unless it is not the one `expected`.

    The first space is emptied, and keeps its keys.
    """
    require_space(expected)
    if space().downloads:  # The file would look whole, and lack what went meanwhile.
        raise Refusal("space_downloading")
    server().erase(space())


@routes.post("/owner/key")
@operation(require_owner)
def change_key() -> Key:
    """Change the key. The old ones stop working, and every browser is signed out."""
    key = space().change_key()
    return Key(key, owner_link(key))


@routes.delete("/owner/browser")
@operation(require_owner)
def sign_browser_out() -> None:
    """Sign out the browser whose cookie came with the request."""
    sign_out()
