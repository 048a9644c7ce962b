"""The tokens of all spaces, kept as hashes. Each names one device, and may own one space."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Final, NamedTuple

from cachetools import LRUCache

from tablee_server.store.database import Database

_REMEMBERED: Final = 10_000
_NEW_KEY: Final = "INSERT INTO devices VALUES (:hashed, :device, :space, 1)"
_SIGN_ALL_OUT: Final = "DELETE FROM devices WHERE space = :space"


class Holder(NamedTuple):
    device: str | None = None
    #: The space that it owns.
    space: str | None = None
    #: A key can sign a browser in, where a browser's own token cannot.
    is_key: bool = False


_NOBODY: Final = Holder()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    """A token is too long to guess, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: LRUCache[str, Holder] = LRUCache(_REMEMBERED)

    def holder(self, token: str | None) -> Holder:
        """An unknown token is nobody."""
        return self.holders([token])[token]

    def holders(self, tokens: Iterable[str | None]) -> dict[str | None, Holder]:
        """In one query at most. Another server may have signed a token in or out."""
        trusted = {} if self._database.engine.shared else self._known
        found = {token: trusted.get(token, _NOBODY) if token else _NOBODY for token in tokens}
        if asked := {hashed(one): one for one, who in found.items() if one and who is _NOBODY}:
            marks = ", ".join("?" * len(asked))
            query = f"SELECT * FROM devices WHERE token_hash IN ({marks})"
            for digest, device, space, is_key in self._database.query(query, *asked):
                token = asked.pop(digest)
                found[token] = self._known[token] = Holder(device, space, bool(is_key))
            for token in asked.values():
                self._known.pop(token, None)
        return found

    def devices_of(self, tokens: Iterable[str]) -> set[str]:
        """It gives no right, so it needs no query for a token that has been seen."""
        holders = (self._known.get(token) or self.holder(token) for token in tokens)
        return {holder.device for holder in holders if holder.device}

    def enrol(self, token: str) -> None:
        """Give a token its device. This is on disk before any event names the device."""
        if self.holder(token).device is None:
            statement = "INSERT INTO devices VALUES (?, ?, NULL, 0) ON CONFLICT DO NOTHING"
            self._database.execute(statement, hashed(token), _new_device())

    def sign_in(self, token: str, key: str) -> None:
        """The key is read by the same statement, so that one just changed signs nobody in."""
        self.enrol(token)
        self._database.execute(
            "UPDATE devices SET space = (SELECT space FROM devices WHERE token_hash = ?)"
            " WHERE token_hash = ?",
            *(hashed(key), hashed(token)),
        )
        self._known.pop(token, None)

    def sign_out(self, token: str) -> None:
        """Its device goes too, or it would still host the tables that it opened."""
        self._database.execute("DELETE FROM devices WHERE token_hash = ?", hashed(token))
        self._known.pop(token, None)

    def sign_all_out(self, space: str) -> None:
        self._database.execute_together([_SIGN_ALL_OUT], space=space)
        self._known.clear()

    def add_key(self, space: str) -> str:
        """A hash cannot give a key back, so each link that is shown has a key of its own."""
        return self._new_key(space, [_NEW_KEY])

    def change_key(self, space: str) -> str:
        """All its keys stop working, and so does every browser that one of them signed in."""
        key = self._new_key(space, [_SIGN_ALL_OUT, _NEW_KEY])
        self._known.clear()
        return key

    def _new_key(self, space: str, statements: list[str]) -> str:
        key = new_token()
        values = {"hashed": hashed(key), "device": _new_device(), "space": space}
        self._database.execute_together(statements, **values)
        return key


def _new_device() -> str:
    return secrets.token_hex(8)
