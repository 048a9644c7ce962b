"""What the owner chooses for a whole space."""

from flask import Blueprint
from msgspec import Struct

from tablee_server.web import identity
from tablee_server.web.api.operations import operation
from tablee_server.web.identity import space

routes = Blueprint("settings", __name__, url_prefix="/api/v1")


class SpaceSettings(Struct, forbid_unknown_fields=True):
    guests_may_open: bool


def _require_owner_s_device() -> None:
    identity.access().require_device()
    identity.access().require_owner()


@routes.post("/settings")
@operation(_require_owner_s_device)
def change(wanted: SpaceSettings) -> SpaceSettings:
    """Say whether guests may open tables. For the owner."""
    space().directory.let_guests_open(wanted.guests_may_open)
    return wanted
