"""The record file: a header, then a table's stored lines, complete in itself."""

import codecs
from collections.abc import Iterator, Sequence
from typing import Final

import msgspec
from msgspec import Struct

from tablee_events.chain import Entry, UnreadableLine, follows, read_entry

FORMAT: Final = 1


class Header(Struct, frozen=True):
    format: int
    events: int
    hash: str


class _AnyHeader(Struct):
    format: int


class BadRecord(ValueError):
    """A record is not sound. `version` is its first bad event, or 0 for the header."""

    def __init__(self, version: int, problem: str) -> None:
        super().__init__(f"event {version}: {problem}" if version else f"header: {problem}")
        self.version = version


def write_record(entries: Sequence[Entry]) -> bytes:
    header = msgspec.json.encode(Header(FORMAT, len(entries), entries[-1].hash))
    return b"\n".join([header, *(entry.line for entry in entries), b""])


def read_record(content: bytes) -> Iterator[Entry]:
    """Yield a record's entries, raising `BadRecord` on reaching a break in its chain."""
    lines = _lines(content)
    header = _read_header(lines[0] if lines else b"")
    previous = ""
    for version, line in enumerate(lines[1:], 1):
        entry = _read_link(line, version, previous)
        if version > header.events:
            raise BadRecord(version, f"the header announces only {header.events} events")
        previous = entry.hash
        yield entry
    if len(lines) <= header.events:
        raise BadRecord(len(lines), f"missing: the record is cut short of {header.events} events")
    if previous != header.hash:
        raise BadRecord(header.events, "its hash is not the last hash that the header announces")


def _lines(content: bytes) -> list[bytes]:
    """The lines that matter, whatever an editor or a shell did to the encoding and line ends."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", errors="replace").encode()
    lines = content.removeprefix(codecs.BOM_UTF8).splitlines()
    return [line.strip() for line in lines if line.strip()]


def _read_header(line: bytes) -> Header:
    try:
        found = msgspec.json.decode(line, type=_AnyHeader).format
        header = msgspec.json.decode(line, type=Header) if found == FORMAT else None
    except (ValueError, RecursionError) as error:
        raise BadRecord(0, f"this is not a Tablée record ({error})") from error
    if header is None:
        raise BadRecord(0, f"format {found} is unknown here; a newer Tablée may read it")
    if header.events < 1:
        raise BadRecord(0, "it announces no event")
    return header


def _read_link(line: bytes, version: int, previous: str) -> Entry:
    try:
        entry = read_entry(line)
    except UnreadableLine as error:
        raise BadRecord(version, f"cannot be read ({error})") from error
    if entry.version != version:
        raise BadRecord(version, f"missing or out of order: event {entry.version} is in its place")
    if not follows(entry, previous):
        raise BadRecord(version, "its content does not match its hash")
    return entry
