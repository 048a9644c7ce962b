"""An audit's report, already in words. The page, the terminal and the PDF all show this."""

from typing import Literal

from msgspec import Struct

Tone = Literal["good", "doubt", "bad"]


class EventLink(Struct, frozen=True):
    """Where a finding shows in the replay."""

    version: int
    label: str


class Item(Struct, frozen=True):
    kind: str
    title: str
    #: What happened. A game's proof has a line for each step.
    lines: tuple[str, ...]
    #: Who entered it, and when.
    aside: str
    #: What the banker gained by it.
    gain: str
    moments: tuple[EventLink, ...]

    @property
    def headline(self) -> str:
        """None for an undo or a correction, whose sentence begins by saying what it is."""
        return self.gain or ("" if self.kind in ("undo", "correction") else self.title)


class Section(Struct, frozen=True):
    name: str
    title: str
    tone: Tone
    items: tuple[Item, ...]


class Statement(Struct, frozen=True):
    """The verdict, or the outcome of one check."""

    tone: Tone
    title: str
    text: str


class Spelt(Struct, frozen=True):
    """A fingerprint."""

    words: tuple[str, ...]
    hash: str
    label: str


class AuditReport(Struct, frozen=True):
    language: str
    #: Empty if the record is damaged from its first line.
    game: str
    title: str
    #: When it was played, by whom, and how it ended.
    about: tuple[str, ...]
    verdict: Statement
    checks: tuple[Statement, ...]
    sections: tuple[Section, ...]
    #: The record's own, then the earlier ones.
    fingerprints: tuple[Spelt, ...]
