"""An edition that was stored by an earlier release is still read."""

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
