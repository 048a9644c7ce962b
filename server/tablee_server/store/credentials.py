"""What a token is in one space. What its device is at a table is for that table's events to say."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from tablee_events.chain import Actor
from tablee_projections.table import Table
from tablee_server.store.tokens import Tokens


class Caller(Struct, frozen=True):
    """Who holds a token, before knowing what they are at any one table."""

    device: str | None = None
    #: Of this space. The owner of another is a guest here.
    owner: bool = False

    def at(self, table: Table[Any]) -> Actor:
        """Anyone can write a record, so the devices that an imported one names are nobody here."""
        return table.roster.actor(None if table.imported else self.device, owner=self.owner)


class Credentials:
    def __init__(self, tokens: Tokens, space: str) -> None:
        self._tokens = tokens
        self._space = space
        self._key: str | None = None

    def identify(self, token: str | None) -> Caller:
        """An unknown token is nobody."""
        return self.identify_all([token])[token]

    def identify_all(self, tokens: Iterable[str | None]) -> dict[str | None, Caller]:
        holders = self._tokens.holders(tokens).items()
        return {token: Caller(one.device, one.space == self._space) for token, one in holders}

    def devices_of(self, tokens: Iterable[str]) -> set[str]:
        return self._tokens.devices_of(tokens)

    def enrol(self, token: str) -> Caller:
        self._tokens.enrol(token)
        return self.identify(token)

    @property
    def owner_key(self) -> str:
        """A key to show to the owner. It is made when first asked for, and only memory holds it."""
        if self._key is None or not self.identify(self._key).owner:
            self._key = self._tokens.add_key(self._space)
        return self._key

    def change_key(self) -> str:
        self._key = self._tokens.change_key(self._space)
        return self._key
