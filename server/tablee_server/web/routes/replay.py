"""The replay: any moment of a game, with the chart and the history around it."""

from itertools import islice
from typing import Final

from flask import Blueprint, Response
from msgspec.structs import replace

from tablee_projections.chart import chart_of
from tablee_projections.timeline import Timeline
from tablee_projections.view import View, view_of
from tablee_server.errors import Missing
from tablee_server.jobs.slices import in_slices
from tablee_server.store.ids import origin_of
from tablee_server.views.commentary import commentary
from tablee_server.views.table import VISITOR
from tablee_server.web import identity, locale
from tablee_server.web.bodies import number_argument
from tablee_server.web.history import asked_filters, history_page, kinds_on_offer
from tablee_server.web.links import join_url
from tablee_server.web.rendering import public_page

#: How many moves are listed on each side of the one shown.
AROUND: Final = 15

routes = Blueprint("replay", __name__, url_prefix="/t/<table_id>")


@routes.get("/replay")
def page(table_id: str) -> Response:
    """`?at=` names any event of a move, and the page shows the table as that move left it."""
    timeline = identity.access().timeline(table_id)
    version = number_argument("at") or 0
    if version > timeline.table.version:
        raise Missing("unknown_version", number=version)
    if timeline.start is None:
        return history_page(table_id)
    index = max(timeline.index_of(version), timeline.start)
    return _moment(table_id, timeline, timeline.start, index)


def view_then(timeline: Timeline, index: int) -> View:
    """What the public saw after a move; and the secrets too, if the game is over by now."""
    then = timeline.table_after(index)
    over = timeline.table.status == "finished"
    return view_of(then, replace(then.roster.viewer(VISITOR), hindsight=over))


def _moment(table_id: str, timeline: Timeline, first: int, index: int) -> Response:
    filters, count = asked_filters(timeline), len(timeline.moves)
    before, after = reversed(range(first, index + 1)), range(index + 1, count)
    earlier = list(islice(timeline.lines(in_slices(before), filters), AROUND + 1))
    later = islice(timeline.lines(in_slices(after), filters), AROUND)
    return public_page(
        "replay.html",
        table_id,
        timeline.table,
        page="replay",
        t=locale.translator(timeline.table).marking(timeline.table.game),
        commentary=commentary(timeline, first, index) if origin_of(table_id) == "demo" else None,
        view=view_then(timeline, index),
        current=timeline.line(index),
        rank=index - first + 1,
        count=count - first,
        steps=_steps(timeline, first, index),
        chart=chart_of(timeline, first),
        scores=timeline.moments[index].scores,
        told=[*reversed(earlier), *later],
        filters=filters,
        kinds=kinds_on_offer(timeline, filters),
        address=join_url(table_id),
    )


def _steps(timeline: Timeline, first: int, index: int) -> dict[str, int]:
    """The version that each button leads to. A game without turns has no button for them."""
    last = len(timeline.moves) - 1
    steps = {
        "first": first,
        "previous": max(index - 1, first),
        "next": min(index + 1, last),
        "last": last,
    }
    if turns := timeline.turns:
        steps["previous_turn"] = max((turn for turn in turns if turn < index), default=first)
        steps["next_turn"] = min((turn for turn in turns if turn > index), default=last)
    return {name: timeline.moves[target].end for name, target in steps.items()}
