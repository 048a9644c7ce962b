"""The pages about a space: making one, its link, its own page, and the operator's list."""

from typing import Final

from flask import Blueprint, redirect, request
from msgspec import Struct
from werkzeug.wrappers import Response

from tablee_server.engine.fields import LONGEST_NAME, decode
from tablee_server.errors import Forbidden, Malformed, Refusal
from tablee_server.jobs.slices import in_slices
from tablee_server.store.ids import origin_of
from tablee_server.web import identity
from tablee_server.web.bodies import reply, sent_as
from tablee_server.web.context import server
from tablee_server.web.identity import require_operator, require_owner, space
from tablee_server.web.links import owner_link
from tablee_server.web.origins import comes_from_our_page
from tablee_server.web.rendering import page
from tablee_server.web.spaces.making import SpaceName, require_may_make
from tablee_server.web.spaces.own import (
    OwnSpace,
    has_spaces,
    note_link_kept,
    own_space,
    require_space,
    require_spaces,
)
from tablee_server.web.spaces.secret_links import SecretLink, showing
from tablee_server.web.spaces.signing_in import admit, sign_in

MOST_AT_ONCE: Final = 100

routes = Blueprint("space_pages", __name__)


class NameLines(Struct, forbid_unknown_fields=True):
    names: str


@routes.before_request
def _require_our_page() -> None:
    """Another site's form would come without the cookie, and so past the usual check."""
    if request.method == "POST" and not comes_from_our_page():
        raise Forbidden("other_site")


def _require_own_page() -> None:
    require_owner()
    require_space(request.args.get("expected"))


def _own_link(own: OwnSpace, key: str, occasion: str) -> Response:
    link = SecretLink.to(own.name, owner_link(key))
    return showing("spaces/link.own", one=link, space_id=own.id, occasion=occasion)


@routes.post("/space")
def make() -> Response:
    if identity.caller().owner:
        raise Refusal("has_space")
    require_may_make()
    name = sent_as(SpaceName).name
    space_id, key = server().make_space(name)
    note_link_kept(space_id, kept=False)
    admit(key)
    return _own_link(OwnSpace(space_id, name, link_kept=False), key, "made")


@routes.get("/space")
def overview() -> Response:
    require_owner()
    if not has_spaces():
        return redirect("/machine#link", 303)
    return page(
        "spaces/space.html",
        own=own_space(),
        has_spaces=True,
        operator=identity.access().is_operator,
        size=space().storage.measure(),
        quota=space().storage.quota,
        counts={
            "games": sum(origin_of(one) != "demo" for one in space().catalogue.listings()),
            "classes": len(space().class_store.listed()),
            "editions": len(space().editions.listed()),
        },
    )


@routes.post("/space/link")
def show_link() -> Response:
    _require_own_page()
    return _own_link(own_space(), space().credentials.owner_key, "asked")


@routes.post("/space/link/kept")
def link_kept() -> Response:
    _require_own_page()
    note_link_kept(space().id, kept=True)
    return reply({})


@routes.post("/space/key")
def change_key() -> Response:
    _require_own_page()
    note_link_kept(space().id, kept=False)
    key = space().change_key()
    admit(key)
    return _own_link(own_space(), key, "changed")


@routes.post("/space/switch")
def switch() -> Response:
    return sign_in(request.form.get("key", ""), confirmed=True)


@routes.get("/spaces")
def listed() -> Response:
    require_operator()
    sizes = server().sizes()
    if not sizes:
        require_spaces()
    return page(
        "spaces/list.html", sizes=sizes, admission=server().admission, quota=server().quota_mb
    )


@routes.post("/spaces")
def make_several() -> Response:
    require_operator()
    require_may_make()
    lines = [line for line in sent_as(NameLines).names.splitlines() if line.strip()]
    if not 0 < len(lines) <= MOST_AT_ONCE:
        raise Malformed("space_names", most=MOST_AT_ONCE)
    names, links = [_checked(line) for line in lines], []
    _require_new(names)
    for name in in_slices(names):
        _, key = server().make_space(name)
        links.append(SecretLink.to(name, owner_link(key)))
    return showing("spaces/link.handed_out", links=links)


def _checked(line: str) -> str:
    try:
        return decode(SpaceName, {"name": line}).name
    except Malformed as error:
        raise Malformed("space_name_unfit", name=line[:60], most=LONGEST_NAME) from error


def _require_new(names: list[str]) -> None:
    """Between namesakes, the operator could hand one teacher the other's key."""
    taken = {label.name.casefold() for label in server().spaces.listed()}
    for name in names:
        if name.casefold() in taken:
            raise Malformed("space_name_taken", name=name)
        taken.add(name.casefold())


@routes.post("/spaces/<space_id>/key")
def change_key_of(space_id: str) -> Response:
    require_operator()
    name = server().spaces.find(space_id).name
    key = server().space(space_id).change_key()
    return showing("spaces/link.handed_out", links=[SecretLink.to(name, owner_link(key))])
