"""A game's tables, described for the editor's scripts in the reader's language."""

from typing import Any, Final

from msgspec import Struct

from tablee_events.familles.edition import FAMILY_SIZE
from tablee_printables.editions.board import SQUARE_NAME
from tablee_printables.editions.cells import Choice
from tablee_printables.editions.layout import Column, TableLayout
from tablee_printables.spreadsheets import limits
from tablee_server.registry import LAYOUTS
from tablee_templates.messages import messages
from tablee_templates.translator import Translator


class Walk(Struct, frozen=True):
    """What the guided walk asks about a game's board."""

    #: The table of the properties, which is made anew from the squares.
    properties: str
    #: By kind of square, what there is to ask beside its name. The first kind is the commonest.
    fields: dict[str, tuple[str, ...]]
    #: A kind that is not offered, since others say more.
    vague: str = ""


WALKS: Final = {
    "al-masjid": Walk("deeds", {"place": ("colour", "price", "donation"), "visit": ("amount",)}),
    "monovide": Walk(
        "titles", {"land": ("colour", "price", "rent"), "town": ("price", "rent")}, vague="title"
    ),
}
#: The tables whose numbers give their order, and so change when a row moves.
_ORDERED: Final = ("squares", "steps")
#: The columns in which all the cards of a family must say the same.
_OF_A_FAMILY: Final = ("domain", "colour", "sign")
#: The table that most people come to change, where it is not the first.
_FIRST_SHOWN: Final = {"al-masjid": "deeds", "monovide": "questions", "wama": "ancestors"}
#: The columns that stand for a row on a phone, until it is opened.
_LEADING: Final = ("family", "name", "question", "text", "front", "sets", "runs")
_SCRIPT: Final = "editor.script."


def form_of(game: str, say: Translator, *, walking: bool) -> dict[str, Any]:
    tables, sentences = LAYOUTS[game].tables, messages(say.language)
    words = {k.removeprefix(_SCRIPT): s for k, s in sentences.items() if k.startswith(_SCRIPT)}
    too_large = say("refusal.upload_too_large", most=limits.UPLOAD // limits.MEGA)
    return {
        "game": game,
        "tables": [_table(game, table, say) for table in tables],
        "first": "squares" if walking else _FIRST_SHOWN.get(game, tables[0].key),
        "walk": _walk(game, say.language) if walking else None,
        "largest": limits.UPLOAD,
        "words": words | {"too_large": too_large},
    }


def _table(game: str, table: TableLayout, say: Translator) -> dict[str, Any]:
    families = "family" in table.column
    return {
        "key": table.key,
        "label": table.name.label(say.language),
        "about": say(f"editor.about.{game}.{table.key}"),
        "columns": [_column(column, say.language) for column in table.columns],
        "ordered": table.key in _ORDERED,
        "ofFamily": _OF_A_FAMILY if families else (),
        "familySize": FAMILY_SIZE if families else 0,
    }


def _column(column: Column, language: str) -> dict[str, Any]:
    options = column.cell.options if isinstance(column.cell, Choice) else ()
    return {
        "key": column.key,
        "label": column.name.label(language),
        "kind": column.cell.kind,
        "required": column.required,
        "spare": column.spare,
        "leading": column.key in _LEADING,
        "namesSquare": column is SQUARE_NAME or column.cell.kind == "square",
        "options": [{"key": option.key, "label": option.label(language)} for option in options],
    }


def _walk(game: str, language: str) -> dict[str, Any]:
    walk, columns = WALKS[game], LAYOUTS[game].table("squares").column
    kinds = _column(columns["kind"], language)
    start, *others = (kind for kind in kinds["options"] if kind["key"] != walk.vague)
    others.sort(key=lambda kind: kind["key"] not in walk.fields)
    asked = dict.fromkeys(key for keys in walk.fields.values() for key in keys)
    return {
        "start": start["key"],
        "property": next(iter(walk.fields)),
        "kinds": kinds | {"options": [start, *others]},
        "fields": walk.fields,
        "columns": [_column(columns[key], language) for key in asked],
        "emptied": walk.properties,
    }
