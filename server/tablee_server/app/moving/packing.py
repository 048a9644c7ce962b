"""Writing a space's file. It is sent as it is made, so it needs neither memory nor disk."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import RawIOBase
from itertools import chain
from typing import Any, Final
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from tablee_events import record
from tablee_projections.catalogue import Listing
from tablee_server.app.moving import file
from tablee_server.app.moving.file import Contents, ListedEdition, ListedTable
from tablee_server.app.moving.settings import mergers
from tablee_server.app.space import Space
from tablee_server.jobs.slices import in_slices
from tablee_server.store.ids import origin_of

#: So much is packed in about a slice's time.
_PIECE: Final = 16 * 1024
_SENT_TOGETHER: Final = 64 * 1024

_Member = tuple[str, Iterable[bytes]]


class _Outlet(RawIOBase):
    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any, /) -> int:
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self.waiting = self.waiting, bytearray()
        return bytes(taken)


class _Hashed(Struct):
    hash: str


def pack(space: Space) -> Iterator[bytes]:
    """Games go on meanwhile. Each is taken as it stands when its turn comes."""
    space.downloads += 1
    try:
        yield from _zipped(_members(space))
    finally:
        space.downloads -= 1


def _zipped(members: Iterable[_Member]) -> Iterator[bytes]:
    outlet = _Outlet()
    with ZipFile(outlet, "w", ZIP_DEFLATED) as packed:
        for name, parts in in_slices(members):
            with packed.open(name, "w") as member:
                for piece in in_slices(_pieces(parts)):
                    member.write(piece)
                    if len(outlet.waiting) >= _SENT_TOGETHER:
                        yield outlet.take()
    yield outlet.take()


def _pieces(parts: Iterable[bytes]) -> Iterator[bytes]:
    return (part[at : at + _PIECE] for part in parts for at in range(0, len(part), _PIECE))


def _members(space: Space) -> Iterator[_Member]:
    """Whatever names something comes before it, so that nothing made meanwhile is left dangling."""
    yield file.LABEL, [msgspec.json.encode(file.Label(file.FORMAT))]
    contents = Contents()
    space.classes.recover()
    yield file.REGULARS, [space.decisions.stored().encode()]
    for class_id in space.class_store.ids():
        if document := space.class_store.stored(class_id):
            contents.classes.append(class_id)
            yield file.class_member(class_id), [document.encode()]
    yield from _tables(space, contents)
    for saved in space.editions.listed():
        if content := space.editions.stored(saved.id):
            contents.editions.append(edition := ListedEdition(*astuple(saved)))
            yield edition.member, [content]
    for code in space.pictures.held():
        if content := space.pictures.get(code):
            contents.pictures.append(code)
            yield file.picture_member(code), [content]
    contents.settings = {name: value for name in mergers() if (value := space.settings.get(name))}
    yield file.CONTENTS, [msgspec.json.encode(contents)]


def _tables(space: Space, contents: Contents) -> Iterator[_Member]:
    """Even one that is damaged, or whose game is not installed."""
    log, listed = space.log, reversed(space.catalogue.listings(installed=False))
    for table_id in dict.fromkeys([*listed, *space.storage.tables()]):
        if origin_of(table_id) == "demo" or not (events := log.version(table_id)):
            continue
        table = ListedTable(
            table_id,
            events,
            first=hash_at(space, table_id, 1),
            last=hash_at(space, table_id, events),
            edition=space.editions.id_given(table_id),
            rematch=space.directory.rematch_of(table_id),
            about=_about(space.catalogue.listing(table_id)),
        )
        header = msgspec.json.encode(record.Header(record.FORMAT, events, table.last))
        lines = chain([header], log.lines(table_id, upto=events))
        yield table.member, (line + b"\n" for line in lines)
        if log.version(table_id):  # It may have been deleted halfway.
            contents.tables.append(table)


def _about(listing: Listing | None) -> str:
    return f"{listing.title or listing.game}, {listing.opened:%Y-%m-%d}" if listing else ""


def hash_at(space: Space, table_id: str, version: int) -> str:
    """It stands for the whole chain up to there. Empty if there is no such line to be read."""
    for line in space.log.lines(table_id, after=version - 1, upto=version):
        with suppress(ValueError):
            return msgspec.json.decode(line, type=_Hashed).hash
    return ""
