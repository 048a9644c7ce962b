"""Sending a colleague a copy of an edition. A token is in no path, since paths are logged."""

from flask import Blueprint, Response, request
from msgspec import Struct

from tablee_server.app.edition_offers import EditionOffer
from tablee_server.errors import Missing
from tablee_server.store.editions import Saved
from tablee_server.web import identity
from tablee_server.web.api.operations import Created, operation
from tablee_server.web.context import server
from tablee_server.web.identity import require_owner, space
from tablee_server.web.origins import origin
from tablee_server.web.rendering import page
from tablee_server.web.spaces.own import require_spaces
from tablee_server.web.spaces.secret_links import SecretLink, showing

routes = Blueprint("edition_links", __name__)


class EditionLink(Struct):
    token: str
    link: str


class WantedCopy(Struct, forbid_unknown_fields=True):
    token: str


def _new_link(edition_id: str) -> EditionLink:
    require_spaces()
    token = space().edition_links.add(edition_id)
    return EditionLink(token, f"{server().addresses.best(origin())}/receive?token={token}")


@routes.post("/api/v1/editions/<edition_id>/links")
@operation(require_owner)
def make(edition_id: str) -> Created[EditionLink]:
    """Make a link that gives one copy of an edition to another space. For the owner."""
    return Created(_new_link(edition_id))


@routes.delete("/api/v1/editions/<edition_id>/links")
@operation(require_owner)
def withdraw(edition_id: str) -> None:
    """Withdraw the links to an edition that nobody has used. For the owner."""
    space().edition_links.withdraw(space().editions.find(edition_id).id)


@routes.post("/api/v1/edition-copies")
@operation(require_owner)
def accept(wanted: WantedCopy) -> Created[Saved]:
    """Copy into the caller's space the edition that a link offers. The link then stops working."""
    return Created(EditionOffer.behind(server(), wanted.token).accept(space()))


@routes.post("/editions/<edition_id>/link")
def show(edition_id: str) -> Response:
    require_owner()
    name = space().editions.find(edition_id).name
    return showing("spaces/sending.link", one=SecretLink.to(name, _new_link(edition_id).link))


@routes.get("/receive")
def receive() -> Response:
    """It tells only the edition's name and game, and to look does not use the link."""
    owner = identity.caller().owner
    try:
        offer = EditionOffer.behind(server(), request.args.get("token", ""))
    except Missing as gone:
        raise Missing("unknown_edition_link") from gone
    return page(
        "spaces/receiving.html",
        token=offer.token,
        saved=offer.saved,
        name=offer.name_in(space()) if owner else None,
        own=owner and offer.sender.id == space().id,
        admission=server().admission,
    )
