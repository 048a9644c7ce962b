"""Events as they are stored: one canonical JSON line each, chained by hash."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, Literal, NoReturn

import msgspec
from msgspec import Struct

from tablee_events.editions import sharing
from tablee_events.event import SCHEMAS, Event, upcast

Role = Literal["owner", "host", "shared", "player", "visitor"]


class Actor(Struct, frozen=True):
    """Who sends a command or looks at a table."""

    role: Role
    #: A public name for the browser or program. It is not a credential.
    device: str | None = None
    #: The seat that this device holds as its own.
    seat: int | None = None

    @property
    def hosts(self) -> bool:
        """The owner is a host of every table."""
        return self.role in ("owner", "host")


class Cause(Struct, frozen=True):
    """The command behind a run of events. The first of them carries it."""

    command: dict[str, Any]
    actor: Actor
    #: The seat acted for.
    seat: int | None
    #: Every number that the server drew, in order.
    chance: tuple[int, ...]
    #: The revision of the rules that judged the command.
    rules: int


class Entry(Struct, frozen=True):
    """An event in its place in a table's stream."""

    version: int
    time: datetime
    event: Event
    cause: Cause | None
    hash: str
    #: What is stored and exported, byte for byte.
    line: bytes


class UnreadableLine(ValueError):
    """A line is not an event that this version of Tablée knows."""


class _Line(Struct):
    version: int
    type: str
    schema: int
    time: datetime
    data: dict[str, Any]
    hash: str
    cause: Cause | None = None


def _no_float(text: str) -> NoReturn:
    raise ValueError(f"{text} is not a whole number")


_decode_line = msgspec.json.Decoder(_Line).decode
_decode_fields = msgspec.json.Decoder(dict[str, Any], float_hook=_no_float).decode
# With no floats and only ASCII keys, sorted compact JSON is the canonical form of RFC 8785.
_canonical = msgspec.json.Encoder(order="sorted").encode


def _link(previous: str, fields: dict[str, Any]) -> str:
    return hashlib.sha256(previous.encode() + _canonical(fields)).hexdigest()


def seal(
    events: Sequence[Event], cause: Cause, time: datetime, *, after: int, previous: str
) -> Iterator[Entry]:
    """Chain one command's events onto a stream that ends at version `after`, hash `previous`."""
    stamp = time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    for version, event in enumerate(events, after + 1):
        fields = {
            "version": version,
            "type": event.type,
            "schema": event.schema,
            "time": stamp,
            "data": event,
        }
        if version == after + 1:
            fields["cause"] = cause
        previous = fields["hash"] = _link(previous, fields)
        # Reading back what was written makes live play and replay fold the very same values.
        yield read_entry(_canonical(fields))


def read_entry(line: bytes) -> Entry:
    try:
        stored = _decode_line(line)
        kind = SCHEMAS.get((stored.type, stored.schema))
        if kind is None:
            raise ValueError(f"unknown event type {stored.type}, schema {stored.schema}")
        event = sharing(upcast(msgspec.convert(stored.data, kind)))
    except (ValueError, RecursionError) as error:
        raise UnreadableLine(str(error)) from error
    return Entry(stored.version, stored.time, event, stored.cause, stored.hash, line)


def follows(line: bytes, previous: str) -> bool:
    """Whether a line's hash is that of its own content, coming after `previous`."""
    try:
        fields = _decode_fields(line)
    except (ValueError, RecursionError):
        return False
    return bool(fields.pop("hash", None) == _link(previous, fields))


def as_stored(line: bytes) -> bytes:
    """A sound line as Tablée writes it, however an editor has spaced it since."""
    return _canonical(_decode_fields(line))
