"""Pieces of a table's live pages, rendered again only when what they show has changed.

A template names all that a piece reads, beyond the language, zone, currency, options and seats:

    {% call reused("line", player, player.seat == view.turn) %} … {% endcall %}

The tests of every game's screens fail if a piece differs from what would have been reused.
"""

from collections.abc import Callable

import msgspec

_key = msgspec.msgpack.Encoder().encode

Reuse = Callable[..., str]


def afresh(*_: object, caller: Callable[[], str]) -> str:
    """For a page that is rendered once."""
    return caller()


class Fragments:
    def __init__(self) -> None:
        self._version = 0
        #: The pieces used at this version of the table, and at the one before.
        self._current: dict[tuple[bytes, bytes], str] = {}
        self._previous: dict[tuple[bytes, bytes], str] = {}

    def reuse(self, version: int, *common: object) -> Reuse:
        """The `reused` of one page. `common` is what any piece may read without naming it."""
        if version != self._version:
            self._version, self._previous, self._current = version, self._current, {}
        scope = _key(common)

        def reused(*reads: object, caller: Callable[[], str]) -> str:
            key = scope, _key(reads)
            if key not in self._current:
                self._current[key] = self._previous.get(key) or caller()
            return self._current[key]

        return reused
