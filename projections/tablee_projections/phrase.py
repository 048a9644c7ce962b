"""Sentences without a language: the screen words them for each reader."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from tablee_events.event import Event


class Phrase(Struct, frozen=True):
    key: str
    values: dict[str, Any] = {}


def plainly(event: Event, variant: str = "", **more: Any) -> Phrase:
    """Tell an event that holds no secret, under its own name and with all its fields."""
    return Phrase(f"{event.type}_{variant}" if variant else event.type, asdict(event) | more)
