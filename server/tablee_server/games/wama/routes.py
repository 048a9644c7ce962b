"""The photo of a WAMA tree comes in, and the tree goes back to be checked. Nothing is stored."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from flask import Blueprint
from flask.blueprints import BlueprintSetupState
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from tablee_projections.wama.state import Wama
from tablee_server.errors import Malformed, Refusal, TooLarge
from tablee_server.games.wama.photo.job import read_photo
from tablee_server.games.wama.photo.reading import MOST_MEGABYTES, MOST_SECONDS, PhotoReading
from tablee_server.jobs.queue import JobQueue
from tablee_server.web import identity, locale
from tablee_server.web.api.operations import File, operation
from tablee_server.web.guard import require_known
from tablee_server.web.identity import space

routes = Blueprint("wama", __name__, url_prefix="/api/v1")


class ReadPlace(Struct):
    place: int
    card: int | None
    doubtful: bool


class PhotoNote(Struct):
    code: str
    message: str


class ReadTree(Struct):
    places: list[ReadPlace]
    secret: int | None
    notes: list[PhotoNote]


@routes.record_once
def _add_queue(setup: BlueprintSetupState) -> None:
    setup.app.extensions["tablee"].jobs["photo"] = JobQueue("photo", seconds=MOST_SECONDS)


@routes.post("/tables/<table_id>/photo")
@operation(require_known)
def read_tree(table_id: str, seat: int | None, photo: File) -> ReadTree:
    """Read a WAMA tree from its photo, and store nothing. For whoever may act for the seat."""
    table, actor = identity.visit(table_id)
    if not isinstance(state := table.state, Wama):
        raise Refusal("photo_no_tree")
    if (seat := actor.seat if seat is None else seat) is None:
        raise Malformed("photo_whose")
    identity.access().require_plays(table, seat, "photo_not_yours")
    reading = space().jobs["photo"].run(read_photo, _content(photo), state.edition)
    rivals = {card: owner for card, owner in state.owners.items() if owner != seat}
    say = locale.translator(table)
    places = [
        ReadPlace(place, card, doubtful=place in reading.doubtful or card in rivals)
        for place, card in reading.cards.items()
    ]
    notes = [
        PhotoNote(code, say(f"photo.note.{code}", **values))
        for code, values in _notes(reading, rivals)
    ]
    return ReadTree(places, None if reading.secret in rivals else reading.secret, notes)


def _content(photo: File) -> bytes:
    """The body itself and not a form, which Werkzeug would spool to a temporary file."""
    most = MOST_MEGABYTES * 1_000_000
    # A body of unstated length is cut short at the limit, in silence: one more byte gives it away.
    with suppress(RequestEntityTooLarge):
        if len(content := photo.open(most + 1).read()) <= most:
            return content
    raise TooLarge("photo_too_large", most=MOST_MEGABYTES)


def _notes(reading: PhotoReading, rivals: dict[int, int]) -> Iterator[tuple[str, dict[str, Any]]]:
    claimed = defaultdict(list)
    for card in (*reading.cards.values(), reading.secret):
        if card in rivals:
            claimed[rivals[card]].append(card)
    for seat, cards in claimed.items():
        yield "claimed", {"seat": seat, "cards": cards, "count": len(cards)}
    if reading.foreign:
        yield "other_edition", {"count": len(reading.foreign)}
    if unread := [
        n for n, card in reading.cards.items() if card is None and n not in reading.foreign
    ]:
        yield "unread", {"count": len(unread)}
    if reading.left_out:
        yield "left_out", {"cards": reading.left_out, "count": len(reading.left_out)}
