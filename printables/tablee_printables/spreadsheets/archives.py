"""Folders and zips, as lists of files."""

import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Final
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tablee_printables.spreadsheets.limits import Budget
from tablee_printables.spreadsheets.remarks import Location, Unreadable

File = tuple[str, bytes]

#: How Windows writes the names in a zip, in Western Europe.
_DOS: Final = "cp850"


def is_litter(name: str) -> bool:
    """What macOS, Windows and open spreadsheets leave beside people's files."""
    return any(
        part.startswith(("~$", ".")) or part.lower() in ("__macosx", "thumbs.db", "desktop.ini")
        for part in PurePosixPath(name).parts
        if part != ".."
    )


def files_at(path: Path) -> list[File]:
    """A file, or all that a folder holds. Sizes are added up before anything is read."""
    tally, found = Budget(), {}
    try:
        for name, file in _walk(path, "") if path.is_dir() else [(path.name, path)]:
            tally.add("files", 1, Location())
            tally.add("upload", file.stat().st_size, Location())
            found[name] = file
        return [(name, file.read_bytes()) for name, file in found.items() if file.is_file()]
    except OSError as error:
        where = Location(sheet=Path(error.filename or path).name)
        raise Unreadable(where.remark("file.cannot_open", cause=error.strerror)) from error


def _walk(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.iterdir()):
        if is_litter(path.name):
            continue
        if not path.is_dir():
            yield prefix + path.name, path
        elif not path.is_symlink():
            yield from _walk(path, f"{prefix}{path.name}/")


def unzip(data: bytes, name: str, tally: Budget) -> dict[str, bytes]:
    """In memory, and never more than the sizes that the zip declares."""
    where = Location(sheet=name)
    try:
        with ZipFile(io.BytesIO(data), metadata_encoding=_DOS) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            tally.add("files", len(members), where)
            tally.add("unpacked", sum(member.file_size for member in members), where)
            if any(member.flag_bits & 1 for member in members):
                raise Unreadable(where.remark("file.password"))
            if {member.compress_type for member in members} - {ZIP_STORED, ZIP_DEFLATED}:
                raise Unreadable(where.remark("file.compression"))
            files = {_name(one): archive.open(one).read(one.file_size + 1) for one in members}
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise Unreadable(where.remark("file.damaged")) from error
    if len(files) < len(members):
        raise Unreadable(where.remark("file.same_names"))
    return files


def _name(member: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and Windows may write backslashes."""
    name = member.filename
    with suppress(UnicodeError):
        name = name.encode(_DOS).decode()
    return name.replace("\\", "/")
