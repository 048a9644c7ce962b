"""Why something cannot be printed: a code and values, worded as a refusal is."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Final

from msgspec import Struct

from tablee_printables.press.art import Name
from tablee_templates.translator import Translator

SMALLEST_POINTS: Final = 6
_MOST_NAMED: Final = 30


class Unprintable(Exception):
    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values

    def worded(self, say: Translator) -> dict[str, Any]:
        """Its values, with the pieces at fault, if any, named in the reader's language."""
        if "piece" not in self.values:
            return self.values
        pieces = self.values["piece"]
        named = [say(f"print.named.{kind}", which=which) for kind, which in pieces[:_MOST_NAMED]]
        if pieces[_MOST_NAMED:]:
            named.append(say("print.named.others", count=len(pieces) - _MOST_NAMED))
        return self.values | {"piece": ", ".join(named)}

    def message(self, say: Translator) -> str:
        return say(f"refusal.{self.code}", **self.worded(say))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, **self.values), ()


class OutOfOrder(Unprintable):
    """The fault is this computer's, not the order's."""


class Misprint(Struct, frozen=True):
    """A text that would not come out as it was written."""

    piece: Name
    text: str
    #: Those of its letters that no font has. With none, the text is too long for its place.
    letters: str = ""


def summary(misprints: Iterable[Misprint]) -> list[Unprintable]:
    """One error for all the texts that are too long, and one for all the letters that lack."""
    misprints = list(misprints)
    errors = []
    if long := _pieces(one for one in misprints if not one.letters):
        errors.append(Unprintable("print_too_long", piece=long, points=SMALLEST_POINTS))
    if lacking := _pieces(one for one in misprints if one.letters):
        letters = dict.fromkeys(letter for one in misprints for letter in one.letters)
        errors.append(Unprintable("print_no_font", piece=lacking, letters=spelt(letters)))
    return errors


def spelt(letters: Iterable[str]) -> str:
    """A screen may have no font for them either, so the first is given its code."""
    first, *others = letters
    return " ".join([first, *others, f"(U+{ord(first):04X}{'…' if others else ''})"])


def _pieces(misprints: Iterable[Misprint]) -> tuple[Name, ...]:
    return tuple(dict.fromkeys(one.piece for one in misprints))
