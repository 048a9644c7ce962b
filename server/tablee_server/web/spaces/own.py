"""The caller's space, as its pages speak of it."""

from typing import Final

from msgspec import Struct

from tablee_server.errors import Missing, Refusal
from tablee_server.web.context import server
from tablee_server.web.cookies import cookie_token
from tablee_server.web.identity import bearer, require_owner, space

_LINK_KEPT: Final = "link_kept"


class OwnSpace(Struct, frozen=True):
    id: str
    #: The first space has none.
    name: str
    #: If not, this browser may be the only way in.
    link_kept: bool


def own_space() -> OwnSpace:
    name = "" if space() is server().first else server().spaces.find(space().id).name
    return OwnSpace(space().id, name, space().settings.get(_LINK_KEPT) != "no")


def note_link_kept(space_id: str, *, kept: bool) -> None:
    server().space(space_id).settings.put(_LINK_KEPT, "yes" if kept else "no")


def has_spaces() -> bool:
    """Whether the caller is to meet the word. A space outlives the flag that let it be made."""
    return server().admission is not None or space() is not server().first


def require_spaces() -> None:
    if not has_spaces():
        raise Missing("no_spaces")


def require_space(expected: str | None) -> None:
    """A page names its space, since another tab may have taken the browser to another."""
    if expected not in (None, space().id):
        raise Refusal("other_space")


def require_no_stray_table() -> None:
    """A page may outlive its browser's sign-in, and its table would go to the operator's space."""
    if server().admission and cookie_token() and not bearer():
        require_owner()
