"""A live page is made of regions. Each is rendered once for all, and sent only where it is new.

    {{ region("parts/moves.line", line=line) }}

A region sees the values that it is given, and those that are the same for the whole table. It can
read nothing else, so these values are its cache key, and it can hold no secret that they do not.
"""

from collections.abc import Mapping
from typing import Any, Final

import msgspec

from tablee_templates.environment import render

#: Stands on each side of a region. It is a control character, which no page needs.
_EDGE: Final = "\x1e"
#: A smaller region travels with whatever holds it.
_SMALLEST_PIECE: Final = 100
_MOVES_KEPT: Final = 4
#: It is given the whole view, which no later version will have.
_OF_ONE_VERSION: Final = "table/play.html"

_key: Final = msgspec.msgpack.Encoder().encode

_Key = tuple[bytes, str, bytes]


class RegionCache(dict[_Key, str | None]):
    """One table's regions. Those that go unused for a few moves are forgotten."""

    def __init__(self) -> None:
        self._version = 0
        self._moves = 0
        self._older: dict[_Key, str | None] = {}

    def __missing__(self, key: _Key) -> str | None:
        if (html := self._older.pop(key, None)) is not None:
            self[key] = html
        return html

    def turn_to(self, version: int) -> None:
        if version == self._version:
            return
        self._version, self._moves = version, self._moves + 1
        for key in [key for key in self if key[1] == _OF_ONE_VERSION]:
            del self[key]
        if self._moves % _MOVES_KEPT == 0:
            self._older = dict(self)
            self.clear()


class Regions:
    def __init__(self, cache: RegionCache, common: Mapping[str, Any], identity: object) -> None:
        """Every region sees `common`. `identity` is plain data that changes whenever it does."""
        self._cache = cache
        self._common = {**common, "regions": self}
        self._identity = _key(identity)

    def html(self, target: str, own: Mapping[str, Any]) -> str:
        key = self._identity, target, _key(own)
        if (html := self._cache[key]) is None:
            html = render(target, {**self._common, **own})
            if len(html) > _SMALLEST_PIECE:
                html = f"{_EDGE}{html}{_EDGE}"
            self._cache[key] = html
        return html

    def pieces(self, template: str, values: Mapping[str, Any]) -> list[str]:
        """A page, cut at the edges of its regions."""
        page = render(template, {**self._common, **values})
        return [piece for piece in page.split(_EDGE) if piece]


def changes(pieces: list[str], sent: list[str]) -> list[str | int]:
    """These pieces for whoever has those `sent`, with a position for each that they have."""
    positions = {piece: position for position, piece in enumerate(sent)}
    return [positions.get(piece, piece) for piece in pieces]
