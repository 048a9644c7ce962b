"""Checking a record that someone brings. It is long work, meant for a worker."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from PIL import Image

from tablee_events.chain import Entry
from tablee_events.pictures import pictures_in
from tablee_events.record import BadRecord, line_of, read_pictures, read_record
from tablee_printables.images import open_image
from tablee_server.engine.sizes import LARGEST_IMPORTED_GAME_MB, MB
from tablee_server.errors import Malformed
from tablee_server.records.timeline import timeline_of
from tablee_server.records.verify import fault_in_words, sound_entries
from tablee_server.views.translators import translator_for

#: Far more than a card needs, and few enough for a phone to decode.
_MOST_PIXELS: Final = 25_000_000


class Admitted(NamedTuple):
    entries: list[Entry]
    pictures: dict[str, bytes]


def admit(content: bytes, language: str) -> Admitted:
    """What to store of a record file, or a refusal that names its first bad line."""
    try:
        entries = sound_entries(_within_limit(read_record(content)))
        timeline_of(entries)
        named = pictures_in([entry.event for entry in entries])
        pictures = {code: one for code, one in read_pictures(content).items() if code in named}
        for code, picture in pictures.items():
            require_picture(code, picture)
    except BadRecord as fault:
        raise Malformed(
            "record_event" if fault.version else "record_header",
            line=str(line_of(content, fault.version)),
            event=str(fault.version),
            problem=fault_in_words(fault, translator_for(language)),
        ) from fault
    return Admitted(entries, pictures)


def _within_limit(entries: Iterable[Entry]) -> Iterator[Entry]:
    size = 0
    for entry in entries:
        if (size := size + len(entry.line) + 1) > LARGEST_IMPORTED_GAME_MB * MB:
            raise BadRecord(entry.version, "too_long", most=LARGEST_IMPORTED_GAME_MB)
        yield entry


def require_picture(code: str, content: bytes) -> None:
    try:
        open_image(content, ("PNG", "JPEG"), _MOST_PIXELS).load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise BadRecord(0, "picture", name=code[:12]) from error
