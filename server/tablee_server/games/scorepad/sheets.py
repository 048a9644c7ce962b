"""The sheets that the owner keeps for next time, as one of the space's settings."""

from typing import Any, Final

import msgspec
from msgspec.structs import replace

from tablee_server.engine.fields import decode, free_name
from tablee_server.errors import Malformed, Refusal
from tablee_server.games.scorepad.rules.setup import Options

MOST_SHEETS: Final = 50
SETTING: Final = "scorepad.sheets"

#: Each sheet is a table's options, and goes by its name in lower case.
Sheets = dict[str, dict[str, Any]]


def read(stored: str | None) -> Sheets:
    return msgspec.json.decode(stored or "{}", type=Sheets)


def written(sheets: Sheets) -> str:
    return msgspec.json.encode(sheets, order="sorted").decode()


def adding(sheets: Sheets, options: Options) -> Sheets:
    """In place of any of the same name."""
    if options.sheet != "free" or not options.name:
        raise Malformed("scorepad_unnamed")
    sheets = sheets | {options.name.casefold(): msgspec.to_builtins(options)}
    if len(sheets) > MOST_SHEETS:
        raise Refusal("scorepad_too_many_sheets", most=MOST_SHEETS)
    return sheets


def _merged(here: str | None, brought: str) -> str:
    """A sheet that differs from its namesake comes beside it."""
    sheets = read(here)
    for sheet in read(brought).values():
        new, kept = decode(Options, sheet), [decode(Options, one) for one in sheets.values()]
        others = [one.name or "" for one in kept if replace(one, name=new.name) != new]
        sheets = adding(sheets, replace(new, name=free_name(new.name or "", others)))
    return written(sheets)


SETTINGS: Final = {SETTING: _merged}
