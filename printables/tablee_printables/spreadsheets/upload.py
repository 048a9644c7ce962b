"""Whatever was sent, sorted into sheets and pictures. A file is known by its content first."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePosixPath
from typing import Final
from xml.etree.ElementTree import ParseError

from tablee_events.pictures import picture_id
from tablee_events.text import decoded
from tablee_printables.spreadsheets.archives import File, is_litter, unzip
from tablee_printables.spreadsheets.delimited import read_delimited
from tablee_printables.spreadsheets.labels import LABEL_FILE, name_in_file, name_in_workbook
from tablee_printables.spreadsheets.limits import Budget
from tablee_printables.spreadsheets.remarks import Location, Remark, Unreadable
from tablee_printables.spreadsheets.sheet import Sheet, text_of

_TABLES: Final = (
    ".csv", ".tsv", ".tab", ".txt", ".gift", ".xml", ".xls", ".xlsx", ".xlsm", ".ods", ".numbers",
)  # fmt: skip
PICTURES: Final = (
    ".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".svg", ".heic", ".heif", ".avif",
    ".tiff",
)  # fmt: skip
#: Excel's format before 2007, and that of its workbooks with a password.
_OLD_EXCEL: Final = b"\xd0\xcf\x11\xe0"
#: One stray control character is its cell's problem, not the file's.
_NOT_TEXT: Final = re.compile(r"%PDF|\{\\rtf|(?:[^\0-\x08]*+[\0-\x08]){5}")
#: What nobody types: UTF-8, Mac OS or MS-DOS accents, then another alphabet, read as Windows-1252.
_GARBLED: Final = re.compile(
    r"Ã[©¨ª§´®¢¹]|â€|[\x81\x8d\x8f\x90\x9d]|[a-z][ŽŠ‚ˆ]|\s[‚ˆ][a-z ]|[a-z][™‰Õ][a-z]"
    r"|[À-ÿ]{4}[ÁÃÅÌÍÐÑÒÓÕÝÞáãåìíðñòóõýþ]|[ÁÃÅÌÍÐÑÒÓÕÝÞáãåìíðñòóõýþ][À-ÿ]{4}"
)

IsHeader = Callable[[str], bool]
#: Reads a text if it is in a format of its own, given its file's name and whether it came alone.
Format = Callable[[str, str, IsHeader, bool], Sheet | None]


class Upload:
    def __init__(
        self, files: Iterable[File], is_header: IsHeader, formats: Sequence[Format]
    ) -> None:
        self.sheets: list[Sheet] = []
        #: By file name. They are not looked at unless a table names them.
        self.pictures: dict[str, bytes] = {}
        #: The edition's, if it is one that we exported.
        self.name = ""
        self.problems: list[Remark] = []
        self.notes: list[Remark] = []
        self.tally = Budget()
        self._is_header, self._formats = is_header, formats
        files = list(files)
        try:
            self.tally.add("files", len(files), Location())
            self.tally.add("upload", sum(len(data) for _, data in files), Location())
        except Unreadable as refusal:
            self.problems.append(refusal.remark)
        self._take_all(files, zipped=False)

    def _take_all(self, files: list[File], *, zipped: bool) -> None:
        alone = len(files) == 1 and not zipped
        for name, data in files:
            if self.tally.spent or (is_litter(name) and not alone):
                continue
            suffix = PurePosixPath(name).suffix.lower()
            try:
                if suffix in PICTURES:
                    self.pictures[name] = data
                elif PurePosixPath(name).name == LABEL_FILE and not alone:
                    self.name = name_in_file(data)
                elif suffix in _TABLES or alone or (suffix == ".zip" and not zipped):
                    self._take(name, data, zipped=zipped, alone=alone)
                else:
                    self.notes.append(Location(sheet=name).remark("ignored.file"))
            except Unreadable as refusal:
                self.problems.append(refusal.remark)

    def _take(self, name: str, data: bytes, *, zipped: bool, alone: bool) -> None:
        where = Location(sheet=name)
        if data.startswith(_OLD_EXCEL):
            raise Unreadable(where.remark("file.old_excel"))
        if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            self.tally.add("text", len(data), where)
            self._take_text(name, _text(data, name), alone=alone)
            return
        members = unzip(data, name, self.tally)
        if "xl/workbook.xml" in members or b"spreadsheet" in members.get("mimetype", b""):
            self._take_workbook(name, members)
        elif zipped or members.keys() & {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}:
            raise Unreadable(where.remark("file.not_a_table"))
        else:
            self._take_all(list(members.items()), zipped=True)

    def _take_text(self, name: str, text: str, *, alone: bool) -> None:
        sheets = (read(text, name, self._is_header, alone) for read in self._formats)
        if sheet := next(filter(None, sheets), None):
            self.sheets.append(sheet)
        elif name.lower().endswith(".xml") and not alone:
            self.notes.append(Location(sheet=name).remark("ignored.file"))
        else:
            self.sheets.append(read_delimited(text, name, self._is_header, self.tally))

    def _take_workbook(self, name: str, members: dict[str, bytes]) -> None:
        where = Location(sheet=name)
        drawn = [one for one in members if one.startswith(("xl/media/", "Pictures/"))]
        self.tally.add("xml", sum(len(members[one]) for one in members.keys() - drawn), where)
        # Imported late: every start of the server reads our own editions, and none is a workbook.
        from tablee_printables.spreadsheets.ods import read_ods
        from tablee_printables.spreadsheets.xlsx import read_xlsx

        try:
            sheets = list(
                read_ods(members["content.xml"], self.tally)
                if "mimetype" in members
                else read_xlsx(members, self.tally)
            )
        except (ParseError, ValueError, LookupError, ArithmeticError, RecursionError) as error:
            raise Unreadable(where.remark("file.damaged")) from error
        self.name = name_in_workbook(members) or self.name
        # Our exports hold their pictures in a tab with no cells, and name them by their hashes.
        held = {picture_id(members[one]): members[one] for one in drawn}
        cells = (cell for sheet in sheets for row in sheet.rows.values() for cell in row)
        named = {code: held[code] for code in map(text_of, cells) if code in held} if held else {}
        self.pictures |= named
        self.sheets += [sheet for sheet in sheets if sheet.rows or sheet.notes or not named]
        if len(named) < len(held):
            self.notes.append(where.remark("ignored.embedded"))


def _text(data: bytes, name: str) -> str:
    text = decoded(data)
    if _NOT_TEXT.match(text[:2000]):
        raise Unreadable(Location(sheet=name).remark("file.not_a_table"))
    # Only a file of one byte a letter can have been misread.
    narrow = not text.isascii() and len(text) >= len(data.removeprefix(BOM_UTF8))
    if narrow and (garbled := _GARBLED.search(text)):
        lines = f"{text[: garbled.start()]}.".splitlines()
        raise Unreadable(Location(sheet=name, row=len(lines)).remark("file.unknown_encoding"))
    return text
