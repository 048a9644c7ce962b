"""Choosing a table's edition. It is no command, so that no host but the owner can send it."""

from flask import Blueprint
from msgspec import Struct

from tablee_server.app.lobby_editions import choose_edition
from tablee_server.web import identity
from tablee_server.web.api.operations import operation
from tablee_server.web.identity import space

routes = Blueprint("lobby", __name__)


class EditionChoice(Struct, forbid_unknown_fields=True):
    #: None for our edition.
    edition: str | None


@routes.post("/tables/<table_id>/edition")
@operation()
def choose(table_id: str, choice: EditionChoice) -> EditionChoice:
    """Choose a table's edition, until the start. For the owner."""
    choose_edition(space(), identity.caller(), table_id, choice.edition)
    return choice
