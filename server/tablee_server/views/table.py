"""A view with its offers, and its JSON form."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from tablee_events.chain import Actor
from tablee_projections.table import Table
from tablee_projections.view import View, view_of
from tablee_server.engine.command import Rulebook
from tablee_server.registry import RULEBOOKS
from tablee_server.views.history import HistoryCache
from tablee_server.views.offers import OfferCache

VISITOR = Actor("visitor")

_encode = msgspec.json.Encoder().encode


def live_view(
    table: Table[Any],
    actor: Actor,
    rulebook: Rulebook[Any] | None = None,
    offers: OfferCache | None = None,
) -> View:
    """A table on this server has a rulebook of its own, which holds its edition."""
    actions = (offers or OfferCache()).actions(rulebook or RULEBOOKS[table.game], table, actor)
    return view_of(table, table.viewer(actor), actions)


def common_json(
    table: Table[Any], language: str, history: HistoryCache | None = None
) -> dict[str, msgspec.Raw]:
    """The longest fields of a table's views, which are the same in all those of one language."""
    return {
        "seats": msgspec.Raw(_encode(table.seated)),
        "history": msgspec.Raw(_encode((history or HistoryCache()).worded(table, language))),
    }


def as_json(view: View, common: dict[str, msgspec.Raw] | None = None) -> bytes:
    """The game's own fields sit beside those of every table."""
    fields = asdict(view) | (common or {})
    del fields["play"]
    if view.play is None:
        fields |= RULEBOOKS[view.game].lobby_view(tuple(seat.seat for seat in view.seats))
    else:
        fields |= asdict(view.play)
    return _encode(fields)
