"""What stays true of editions: their stored form, and the page that describes their tables."""

import json
from pathlib import Path

import msgspec
import pytest

from tablee_server.registry import LAYOUTS

HERE = Path(__file__).parent
#: A few rows of each edition as format 1 stores them. Never write this file again.
STORED = [json.loads(line) for line in (HERE / "files/stored.jsonl").read_bytes().splitlines()]


def still_holds(now, then):
    """Fields may have been added since."""
    if isinstance(then, dict):
        return all(name in now and still_holds(now[name], then[name]) for name in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(still_holds, now, then))
    return now == then


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["game"])
def test_an_edition_stored_in_format_1_is_read_whole(stored):
    edition = msgspec.convert(stored["edition"], LAYOUTS[stored["game"]].edition)
    assert still_holds(msgspec.to_builtins(edition), stored["edition"])


def test_the_manual_names_every_table_and_column_in_both_languages():
    pages = (HERE.parents[2] / "docs" / name for name in ("editions.md", "questions.md"))
    manual = "".join(page.read_text("utf-8") for page in pages).casefold()
    tables = [table for layout in LAYOUTS.values() for table in layout.tables]
    names = {table.name for table in tables} | {c.name for t in tables for c in t.columns}
    labels = {name.label(language) for name in names for language in ("fr", "en")}
    # Numbered columns are given once.
    words = {label.rstrip(" 12345BCDEF").casefold() for label in labels}
    assert {word for word in words if word not in manual} == set()
