"""One file on its way into a space: its members as they are checked, and what came of them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, TypeVar

from msgspec import Struct

from tablee_server.app.moving.checks import Faulty, check_each
from tablee_server.app.moving.file import Contents
from tablee_server.app.space import Space
from tablee_server.engine.sizes import MB
from tablee_server.jobs.slices import in_slices

#: What one job checks, and so what is in memory at a time, unless a single member is larger.
_BATCH_BYTES: Final = 2 * MB
_BATCH_MEMBERS: Final = 500
_MOST_TOLD: Final = 100
#: Stands for an edition that was deleted, or left out. No saved edition has this id.
_NO_EDITION: Final = "0"

K = TypeVar("K")
T = TypeVar("T")


class LeftOut(Struct):
    #: Its name if it has one, or else its member of the file.
    name: str
    message: str


class Brought(Struct):
    """How many of each were added, or carried on. What was here already is not counted."""

    tables: int = 0
    editions: int = 0
    classes: int = 0
    results: int = 0
    #: How many things could not be taken, and the first hundred of them.
    faults: int = 0
    left_out: list[LeftOut] = []


@dataclass
class Delivery:
    space: Space
    path: Path
    language: str
    contents: Contents
    sizes: dict[str, int]
    brought: Brought = field(default_factory=Brought)
    #: The id here of each table and edition of the file.
    table_ids: dict[str, str] = field(default_factory=dict)
    edition_ids: dict[str, str] = field(default_factory=dict)

    def edition_for(self, former: str | None) -> str | None:
        return former and self.edition_ids.get(former, _NO_EDITION)

    def checked(
        self,
        wanted: Iterable[tuple[K, str, Callable[[bytes], T]]],
        name_of: Callable[[K], str] | None = None,
    ) -> Iterator[tuple[K, T]]:
        """Given things, each with its member and its check, those that pass in a worker."""
        for batch in self._batches(wanted):
            checks = [(member, check) for _, member, check in batch]
            outcomes = self.space.jobs["work"].run(check_each, self.path, checks, self.language)
            for (thing, member, _), outcome in in_slices(zip(batch, outcomes, strict=True)):
                if isinstance(outcome, Faulty):
                    self.leave_out(name_of(thing) if name_of else outcome.name or member, outcome)
                else:
                    yield thing, outcome

    def leave_out(self, name: str, fault: Faulty) -> None:
        self.brought.faults += 1
        if len(self.brought.left_out) < _MOST_TOLD:
            self.brought.left_out.append(LeftOut(name[:120], fault.message))

    def _batches(self, wanted: Iterable[tuple[K, str, T]]) -> Iterator[list[tuple[K, str, T]]]:
        batch: list[tuple[K, str, T]] = []
        size = 0
        for one in in_slices(wanted):
            batch.append(one)
            size += self.sizes[one[1]]
            if size >= _BATCH_BYTES or len(batch) >= _BATCH_MEMBERS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch
