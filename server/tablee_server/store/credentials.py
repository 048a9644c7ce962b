"""Tokens. Each names one device; what a device is at a table is for that table's events to say."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Any, Final

from cachetools import LRUCache
from msgspec import Struct

from tablee_events.chain import Actor
from tablee_projections.table import Table
from tablee_server.store.database import Database
from tablee_server.store.settings import Settings

_REMEMBERED: Final = 10_000


class Caller(Struct, frozen=True):
    """Who holds a token, before knowing what they are at any one table."""

    device: str | None = None
    owner: bool = False

    def at(self, table: Table[Any]) -> Actor:
        """Anyone can write a record, so the devices that an imported one names are nobody here."""
        return table.roster.actor(None if table.imported else self.device, owner=self.owner)


_NOBODY: Final = Caller()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: LRUCache[str, Caller] = LRUCache(_REMEMBERED)
        self.owner_key = Settings(database).settle("owner_key", new_token())
        self.make_owner(self.owner_key)
        #: Tells this server from another on the same machine, and gives nothing away.
        self.server = _hashed(f"server:{self.owner_key}")[:8]

    def identify(self, token: str | None) -> Caller:
        """An unknown token is nobody."""
        return self.identify_all([token])[token]

    def identify_all(self, tokens: Iterable[str | None]) -> dict[str | None, Caller]:
        """In one query at most. Another server may have made a token the owner's."""
        trusted = {} if self._database.engine.shared else self._known
        found = {token: trusted.get(token, _NOBODY) if token else _NOBODY for token in tokens}
        if asked := {
            _hashed(token): token for token, who in found.items() if token and who is _NOBODY
        }:
            marks = ", ".join("?" * len(asked))
            query = f"SELECT token_hash, device, owner FROM devices WHERE token_hash IN ({marks})"
            for hashed, device, owner in self._database.query(query, *asked):
                found[asked[hashed]] = self._known[asked[hashed]] = Caller(device, bool(owner))
        return found

    def devices_of(self, tokens: Iterable[str]) -> set[str]:
        """A token's device never changes, so this needs no query for a token that has been seen."""
        callers = (self._known.get(token) or self.identify(token) for token in tokens)
        return {caller.device for caller in callers if caller.device}

    def enrol(self, token: str) -> Caller:
        """Give a token its device. This is on disk before any event names the device."""
        if self.identify(token).device is None:
            self._database.execute(
                "INSERT INTO devices (token_hash, device) VALUES (?, ?) ON CONFLICT DO NOTHING",
                _hashed(token),
                secrets.token_hex(8),
            )
        return self.identify(token)

    def is_owner_key(self, key: str) -> bool:
        return secrets.compare_digest(_hashed(key), _hashed(self.owner_key))

    def make_owner(self, token: str) -> None:
        """Make this token the owner's."""
        caller = self.enrol(token)
        if not caller.owner:
            self._database.execute("UPDATE devices SET owner = 1 WHERE device = ?", caller.device)
            self._known.pop(token, None)
