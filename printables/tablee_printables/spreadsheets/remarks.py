"""What there is to say about a file, and where. It is worded later, in the reader's language."""

from typing import Any, Final

from msgspec import Struct
from msgspec.structs import asdict

from tablee_printables.spreadsheets.names import Name
from tablee_templates.translator import Translator

_LONGEST_QUOTE: Final = 60
_LONGEST_LIST: Final = 12


class Location(Struct, frozen=True, kw_only=True):
    #: As the user's spreadsheet shows it: a file or a tab, a row from 1, a letter and a header.
    sheet: str | Name = ""
    row: int | None = None
    column: str = ""
    header: str | Name = ""
    #: As the editor's grid shows it: a table's key, a row from 0 and a column's key.
    table: str = ""
    index: int | None = None
    field: str = ""

    def remark(self, key: str, /, **values: Any) -> "Remark":
        return Remark(key=key, values=values, **asdict(self))


class Remark(Location, frozen=True, kw_only=True):
    #: A message under `sheets`.
    key: str
    values: dict[str, Any]

    def message(self, say: Translator) -> str:
        values = {name: _shown(value, say) for name, value in self.values.items()}
        return say(f"sheets.{self.key}", **values)

    def as_data(self, say: Translator) -> dict[str, object]:
        sheet = self.sheet if isinstance(self.sheet, str) else self.sheet.label(say.language)
        place = {"sheet": sheet or None, "row": self.row, "column": self.column or None}
        return place | {"code": self.key, "message": self.message(say)}

    def worded(self, say: Translator) -> str:
        """Its place, then its message."""
        parts = [_shown(self.sheet, say)] if self.sheet else []
        if self.row:
            parts.append(say("sheets.at.row", row=str(self.row)))
        if self.column or self.header:
            which = "letter" if not self.header else "both" if self.column else "header"
            header = _shown(self.header, say)
            parts.append(say(f"sheets.at.{which}", letter=self.column, header=header))
        if not parts:
            return self.message(say)
        return say("sheets.at.place", place=", ".join(parts), message=self.message(say))


class Unreadable(Exception):
    """A whole file is refused."""

    def __init__(self, remark: Remark) -> None:
        super().__init__(remark)
        self.remark = remark


def column_letter(index: int) -> str:
    """`A` for 0, `AA` for 26."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def _shown(value: Any, say: Translator) -> Any:
    match value:
        case Name():
            return value.label(say.language)
        case Remark():
            return value.message(say)
        case list():
            shown = [str(_shown(item, say)) for item in value[:_LONGEST_LIST]]
            more = len(value) - len(shown)
            return ", ".join(shown) + (f" (+{more})" if more else "")
        case str():
            line = "".join(c if c.isprintable() else " " for c in value[:_LONGEST_QUOTE])
            return line + ("…" if len(value) > _LONGEST_QUOTE else "")
    return value
