"""The two questions put to the rules: what does this command do, and what may one do now."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import cache
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from tablee_events.chain import Actor, Cause, Entry, seal
from tablee_events.event import Event
from tablee_projections.roster import Viewer
from tablee_projections.table import G, Table
from tablee_server.engine import flow, opening, roles, seating, undo
from tablee_server.engine.chance import Chance
from tablee_server.engine.command import Command, Draft, Right, Rulebook, Scene
from tablee_server.engine.fields import decode_by_type
from tablee_server.errors import Forbidden, Refusal

_FOR_A_SEAT: Final = (Right.SEAT, Right.MEMBER)


def read_command(rulebook: Rulebook[G], table: Table[G], body: dict[str, Any]) -> Command[G]:
    fields = {field: value for field, value in body.items() if field != "id"}
    currency = ledger.currency if (ledger := table.ledger) else None
    return decode_by_type(
        command_types(rulebook.commands), fields, currency, if_unknown="unknown_command"
    )


@cache
def command_types(own: tuple[type[Command[Any]], ...]) -> dict[object, type[Command[Any]]]:
    kinds: list[type[Command[Any]]] = [
        *opening.COMMANDS,
        *seating.COMMANDS,
        *roles.COMMANDS,
        *flow.COMMANDS,
        *undo.COMMANDS,
        *own,
    ]
    return {kind.__struct_config__.tag: kind for kind in kinds}


def decide(
    rulebook: Rulebook[G],
    table: Table[G],
    actor: Actor,
    body: dict[str, Any],
    chance: Chance,
    now: datetime,
) -> tuple[list[Event], Cause]:
    """The events that a command causes, and the cause to store with them; or a refusal."""
    command = read_command(rulebook, table, body)
    scene = _admit(rulebook, table, actor, table.roster.viewer(actor), command)
    draft = Draft(rulebook, table, actor, scene.viewer, scene.acted_for, chance, now, [])
    command.apply(draft)
    stored = msgspec.to_builtins(command.understood(draft))
    if "id" in body:
        stored["id"] = body["id"]
    cause = Cause(stored, actor, scene.acted_for, tuple(chance.drawn), rulebook.revision)
    return draft.events, cause


def judge(
    rulebook: Rulebook[G],
    table: Table[G],
    actor: Actor,
    body: dict[str, Any],
    below: Callable[[int], int],
    now: datetime,
) -> tuple[list[Entry], Table[G]]:
    """A command's sealed entries and the table after them, with nothing stored yet."""
    events, cause = decide(rulebook, table, actor, body, Chance(below), now)
    entries = list(seal(events, cause, now, after=table.version, previous=table.hash))
    return entries, table.replaying(entries)


def offers(rulebook: Rulebook[G], table: Table[G], actor: Actor) -> Iterator[Command[G]]:
    """The moves open to an actor. Each would be accepted just as it is."""
    yield from game_offers(rulebook, table, actor)
    yield from table_offers(rulebook, table, actor)


def game_offers(rulebook: Rulebook[G], table: Table[G], actor: Actor) -> Iterator[Command[G]]:
    if table.play is None or actor.role == "visitor":
        return iter(())
    viewer, prompt = table.roster.viewer(actor), table.play.prompt
    candidates = (
        replace(command, prompt=prompt) if command.answers else command
        for command in rulebook.candidates(table.play.state, viewer.plays)
        if command.seat is None or command.right not in _FOR_A_SEAT or command.seat in viewer.plays
    )
    return _admitted(rulebook, table, actor, viewer, candidates)


def table_offers(rulebook: Rulebook[G], table: Table[G], actor: Actor) -> Iterator[Command[G]]:
    """Those that are the same in every game, such as to undo or to pause."""
    viewer, start = table.roster.viewer(actor), command_types(rulebook.commands)["start"]
    candidates = (*undo.candidates(table, actor), *flow.candidates(table, viewer, start))
    return _admitted(rulebook, table, actor, viewer, candidates)


def _admitted(
    rulebook: Rulebook[G],
    table: Table[G],
    actor: Actor,
    viewer: Viewer,
    candidates: Iterable[Command[G]],
) -> Iterator[Command[G]]:
    for command in candidates:
        try:
            _admit(rulebook, table, actor, viewer, command)
        except Refusal:
            continue
        yield command


def _admit(
    rulebook: Rulebook[G], table: Table[G], actor: Actor, viewer: Viewer, command: Command[G]
) -> Scene[G]:
    if table.imported:
        raise Refusal("read_only")
    seat = command.seat
    if seat is None and command.right is Right.SEAT:
        seat = command.meant_for(table) if actor.seat is None else actor.seat
    scene = Scene(rulebook, table, actor, viewer, seat)
    if seat is not None:
        scene.require_seat(seat)
    _require_right(command.right, viewer, seat)
    if table.status not in command.during:
        raise Refusal(f"status_{table.status}")
    if table.play and command.prompt not in (None, table.play.prompt):
        raise Refusal("already_answered")
    command.check(scene)
    return scene


def _require_right(right: Right, viewer: Viewer, seat: int | None) -> None:
    if viewer.role == "visitor" and right is not Right.ANYONE:
        raise Forbidden("not_at_table")
    if right in _FOR_A_SEAT:
        if seat is not None and seat not in viewer.plays:
            raise Forbidden("not_your_seat", seat=seat)
    elif (right is Right.HOST and not viewer.hosts) or (
        right is Right.CORRECTOR and not viewer.corrects
    ):
        raise Forbidden("host_only")
    elif right is Right.BANKER and not viewer.banks:
        raise Forbidden("banker_only")
