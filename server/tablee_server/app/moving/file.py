"""The file that holds a whole space: a zip, laid out as docs/record.md says."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from io import BufferedReader, FileIO
from pathlib import Path
from typing import Annotated, Final, NamedTuple, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from msgspec import Meta, Struct

from tablee_server.engine.fields import Number
from tablee_server.engine.sizes import HEAVIEST_PICTURES_MB, MB
from tablee_server.errors import Malformed, TooLarge
from tablee_server.store.ids import CLASS_ID, TABLE_ID

FORMAT: Final = 1
#: Not `.zip`, which Safari would unpack as it arrives.
SUFFIX: Final = ".tablee"
LABEL: Final = "tablee.json"
CONTENTS: Final = "contents.json"
REGULARS: Final = "regulars.json"

LARGEST_FILE_MB: Final = 1000
LARGEST_UNPACKED_MB: Final = 4000
LARGEST_MEMBER_MB: Final = HEAVIEST_PICTURES_MB
#: Games pack about five to one, since hashes do not pack at all.
_MOST_SWELLING: Final = 100
#: Enough for the zip's own list of 200,000 members.
_LARGEST_READ: Final = 20 * MB
#: Where a zip has the name of its first member.
_FIRST_NAME: Final = 30

T = TypeVar("T")
TableId = Annotated[str, Meta(pattern=rf"\A{TABLE_ID}\Z")]
EditionId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,32}\Z")]


class Label(Struct):
    format: int


class ListedTable(Struct, frozen=True, omit_defaults=True):
    id: TableId
    events: Number
    #: The hashes of its first and last events.
    first: str
    last: str
    edition: EditionId | None = None
    rematch: TableId | None = None
    #: What to call it, if it has to be left out.
    about: str = ""

    @property
    def member(self) -> str:
        return f"tables/{self.id}.jsonl"


class ListedEdition(Struct, frozen=True):
    id: EditionId
    game: str
    name: str
    revision: Number
    time: Annotated[datetime, Meta(tz=True)]

    @property
    def member(self) -> str:
        return f"editions/{self.id}.json"


class Contents(Struct):
    #: The least recently played first.
    tables: list[ListedTable] = []
    editions: list[ListedEdition] = []
    classes: list[Annotated[str, Meta(pattern=rf"\A{CLASS_ID}\Z")]] = []
    pictures: list[Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]] = []
    settings: dict[str, str] = {}

    def members(self) -> list[str]:
        return [
            *(one.member for one in self.tables),
            *(one.member for one in self.editions),
            *map(class_member, self.classes),
            *map(picture_member, self.pictures),
            REGULARS,
        ]


class Survey(NamedTuple):
    contents: Contents
    #: Of each member, once unpacked.
    sizes: dict[str, int]


def class_member(class_id: str) -> str:
    return f"classes/{class_id}.json"


def picture_member(code: str) -> str:
    return f"pictures/{code}"


def is_space_file(path: Path) -> bool:
    """By its first bytes, so even one that is cut short is recognised."""
    head = _head(path)
    return head.startswith(b"PK") and head[_FIRST_NAME:].startswith(LABEL.encode())


def survey(path: Path) -> Survey:
    """What a file holds, or why none of it can be taken. Only its two lists are unpacked."""
    if _head(path).startswith(b"SQLite format 3"):
        raise Malformed("moving_backup")
    with opened(path) as file:
        sizes = {member.filename: member.file_size for member in file.infolist()}
        if LABEL not in sizes:
            raise Malformed("moving_other_file")
        if {member.compress_type for member in file.infolist()} - {ZIP_STORED, ZIP_DEFLATED}:
            raise Malformed("moving_damaged")
        _require_modest(sizes, path.stat().st_size)
        if (found := _listed(file, LABEL, Label).format) != FORMAT:
            raise Malformed("moving_newer" if found > FORMAT else "moving_other_file")
        contents = _listed(file, CONTENTS, Contents)
    members = contents.members()
    if len({*members} & sizes.keys()) < len(members):  # One is missing, or is listed twice.
        raise Malformed("moving_damaged")
    return Survey(contents, sizes)


@contextmanager
def opened(path: Path) -> Iterator[ZipFile]:
    with _Sparing(FileIO(path)) as raw:
        try:
            file = ZipFile(raw)
        except (BadZipFile, NotImplementedError, ValueError) as error:
            code = "moving_damaged" if is_space_file(path) else "moving_other_file"
            raise Malformed(code) from error
        yield file


def unpacked(file: ZipFile, name: str) -> bytes:
    """Never more than the size that the zip declares for it."""
    try:
        with file.open(name) as member:
            return b"".join(iter(lambda: member.read(MB), b""))
    except (BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError) as error:
        raise Malformed("moving_damaged") from error


class _Sparing(BufferedReader):
    """`zipfile` reads a zip's list of members at one go, however long it claims to be."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LARGEST_READ:
            raise TooLarge("moving_swells")
        return super().read(size)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_FIRST_NAME + len(LABEL))


def _require_modest(sizes: dict[str, int], packed: int) -> None:
    most = min(LARGEST_UNPACKED_MB * MB, packed * _MOST_SWELLING + 10 * MB)
    if sum(sizes.values()) > most or max(sizes.values()) > LARGEST_MEMBER_MB * MB:
        raise TooLarge("moving_swells")


def _listed(file: ZipFile, name: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(unpacked(file, name), type=kind)
    except (ValueError, RecursionError) as error:
        raise Malformed("moving_damaged") from error
