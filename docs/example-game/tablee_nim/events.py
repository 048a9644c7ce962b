"""What can happen. Events are stored for good, under these names."""

from tablee_server.sdk import Event, Prompt, Started, named


@named("nim.started")
class NimStarted(Started, frozen=True):
    rows: tuple[int, ...]


@named("nim.awaited")
class TakeAwaited(Prompt, frozen=True, tag="take"):
    pass


@named("nim.took", "draw")
class Took(Event, frozen=True):
    seat: int
    row: int
    count: int
