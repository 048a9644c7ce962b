"""Checking the members of a stranger's file. It is long work, meant for a worker."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablee_events.pictures import picture_id, pictures_in
from tablee_events.record import BadRecord
from tablee_printables.editions.writing import grids_of
from tablee_projections.classes.classroom import Classroom
from tablee_projections.regulars.decisions import Decisions
from tablee_server.app.moving import documents
from tablee_server.app.moving.file import ListedEdition, opened, unpacked
from tablee_server.app.moving.settings import mergers
from tablee_server.editor.drafts import EditionDraft, read_draft
from tablee_server.errors import Malformed, Refusal
from tablee_server.records.importing import admit, require_picture
from tablee_server.registry import LAYOUTS
from tablee_server.store.log import Line
from tablee_server.views.translators import translator_for

#: Stored in one transaction, which other tables' moves wait for.
_RUN_BYTES: Final = 100_000

T = TypeVar("T")


class Faulty(NamedTuple):
    """Why a member cannot be taken, in the reader's language."""

    message: str
    #: What it calls itself, if that much could be read.
    name: str = ""


class _Named(Struct):
    name: str


class CheckedTable(NamedTuple):
    #: Its lines, cut only between two moves.
    runs: list[list[Line]]
    first: str
    pictures: set[str]


class CheckedEdition(NamedTuple):
    label: ListedEdition
    content: bytes
    pictures: set[str]
    #: Of its name and its member, as they came.
    digest: str


def check_each(
    path: Path, checks: Sequence[tuple[str, Callable[[bytes], T]]], language: str
) -> list[T | Faulty]:
    with opened(path) as file:
        return [_checked(check, unpacked(file, name), language) for name, check in checks]


def _checked(check: Callable[[bytes], T], content: bytes, language: str) -> T | Faulty:
    outcome = _outcome(partial(check, content), language)
    if isinstance(outcome, Faulty):
        with suppress(ValueError, RecursionError):
            return outcome._replace(name=msgspec.json.decode(content, type=_Named).name)
    return outcome


def merged_setting(name: str, here: str | None, brought: str, language: str) -> str | Faulty:
    return _outcome(lambda: mergers()[name](here, brought), language)


def _outcome(check: Callable[[], T], language: str) -> T | Faulty:
    """Our types and layouts trust what they hold, so a forged value may fail in any way."""
    try:
        return check()
    except Exception as error:
        refusal = error if isinstance(error, Refusal) else Malformed("moving_unreadable")
        return Faulty(refusal.worded(translator_for(language)))


def table(language: str, content: bytes) -> CheckedTable:
    entries = admit(content, language).entries
    runs: list[list[Line]] = [[]]
    size = 0
    for entry in entries:
        if entry.cause and size > _RUN_BYTES:
            runs.append([])
            size = 0
        runs[-1].append(Line(entry.version, entry.event.type, entry.line))
        size += len(entry.line)
    return CheckedTable(runs, entries[0].hash, pictures_in([entry.event for entry in entries]))


def picture(code: str, content: bytes) -> bytes:
    if picture_id(content) != code:
        raise BadRecord(0, "picture", name=code[:12])
    require_picture(code, content)
    return content


def edition(
    label: ListedEdition, stored: set[str], language: str, content: bytes
) -> CheckedEdition:
    """It is taken apart into the editor's tables, and read from them."""
    layout = LAYOUTS[label.game]
    grids = grids_of(layout, msgspec.json.decode(content, type=layout.edition))
    report, read = read_draft(
        EditionDraft(label.game, msgspec.json.encode(grids), stored, language)
    )
    if report.problems:
        raise Malformed("moving_edition", problem=report.problems[0].text)
    typed = replace(label, name=documents.as_name(label.name), revision=label.revision or 1)
    digest = digest_of(label.game, label.name, content.decode())
    return CheckedEdition(typed, msgspec.json.encode(read), pictures_in(read), digest)


def classroom(class_id: str, content: bytes) -> tuple[Classroom, str]:
    """With the digest of its member."""
    found = documents.checked_class(class_id, msgspec.json.decode(content, type=Classroom))
    return found, digest_of(content.decode())


def regulars(content: bytes) -> Decisions:
    return documents.checked_decisions(msgspec.json.decode(content, type=Decisions))


def digest_of(*values: Any) -> str:
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()
