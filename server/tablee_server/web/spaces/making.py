"""Who may make a space, and what it may be called."""

from msgspec import Struct

from tablee_server.engine.fields import Name
from tablee_server.errors import Missing
from tablee_server.web import identity
from tablee_server.web.context import server
from tablee_server.web.limits import clients


class SpaceName(Struct, forbid_unknown_fields=True):
    name: Name


def require_may_make() -> None:
    if server().admission is None:
        raise Missing("no_spaces")
    access = identity.access()
    access.require_may_make_space(by_invitation=server().admission == "invited")
    if access.is_limited:
        server().new_spaces.take(clients.client())
