"""What the pages that look back share. The history stands in for the replay before the start."""

from itertools import islice
from typing import Final, get_args

from flask import Response, request

from tablee_events.event import Kind
from tablee_projections.timeline import Filter, Timeline
from tablee_server.errors import Missing, NotAmong
from tablee_server.jobs.slices import in_slices
from tablee_server.web import identity
from tablee_server.web.bodies import number_argument
from tablee_server.web.rendering import public_page

ROWS_PER_PAGE: Final = 200
KINDS: Final = get_args(Kind)


def asked_filters(timeline: Timeline) -> Filter:
    seat = number_argument("seat") if request.args.get("seat") else None
    kind = request.args.get("kind") or None
    if seat is not None and seat not in timeline.table.roster.numbers:
        raise Missing("unknown_seat", number=seat)
    if kind is not None and kind not in KINDS:
        raise NotAmong("field_invalid", field="kind", allowed=list(KINDS))
    return Filter(seat, kind)


def kinds_on_offer(timeline: Timeline, filters: Filter) -> list[str]:
    return [kind for kind in KINDS if kind in timeline.kinds or kind == filters.kind]


def history_page(table_id: str) -> Response:
    timeline = identity.access().timeline(table_id)
    filters = asked_filters(timeline)
    stop = timeline.index_of(number_argument("before") or timeline.table.version + 1)
    latest_first = timeline.lines(in_slices(reversed(range(stop))), filters)
    told = list(islice(latest_first, ROWS_PER_PAGE))
    return public_page(
        "history.html",
        table_id,
        timeline.table,
        told=told,
        older=told[-1].version if next(latest_first, None) else None,
        filters=filters,
        kinds=kinds_on_offer(timeline, filters),
    )
