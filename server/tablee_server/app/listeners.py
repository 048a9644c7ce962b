"""Telling several parts of the server that something has happened to a table."""

from collections.abc import Callable


class Listeners(list[Callable[[str], None]]):
    def tell(self, table_id: str) -> None:
        for listener in self:
            listener(table_id)
