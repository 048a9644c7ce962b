"""The score sheet: what a round's result does to the board."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablee_events.rummy.events import Line, Scored, SheetCorrected
from tablee_projections.rummy.round import Round
from tablee_projections.rummy.state import Rummy
from tablee_server.engine.kit.turns import highest
from tablee_server.errors import Refusal


def scored(
    state: Rummy, deal: Round, laid: Iterable[int], out: int | None, first: int | None
) -> Scored:
    blank = Line(deal.number, deal.dealer, tuple((s, state.steps[s]) for s in deal.seats), (), None)
    line, steps = _climb(state, state.steps, _reading(blank, laid, out), first)
    return Scored(line, tuple(steps.items()))


def corrected(
    state: Rummy, number: int, laid: Iterable[int], out: int | None, first: int | None
) -> SheetCorrected:
    """Work the whole sheet out again with one round changed."""
    steps, lines = dict.fromkeys(state.steps, 1), []
    for old in state.sheet:
        line = _reading(old, laid, out) if old.round == number else old
        steps = _placed(state, steps, line.round)
        # The old winner was first only among those who had finished with them.
        settled = set(_finishers(state, steps, line)) <= set(_finishers(state, old.steps, old))
        line, steps = _climb(state, steps, line if settled else replace(line, winner=None), first)
        lines.append(line)
    steps = _placed(state, steps, state.round_number)
    return SheetCorrected(tuple(lines[number - 1 :]), tuple(steps.items()))


def leaders(state: Rummy) -> tuple[int, ...]:
    """The winner; in a game that is stopped, those furthest on, with the step just laid."""
    if state.winner is not None:
        return (state.winner,)
    laid = state.open_round.laid if state.open_round else ()
    return highest({seat: state.steps[seat] + (seat in laid) for seat in state.playing})


def _reading(line: Line, laid: Iterable[int], out: int | None) -> Line:
    """Nobody goes out without laying their step."""
    laid = tuple(dict.fromkeys([*laid, *([] if out is None else [out])]))
    return replace(line, laid=laid, out=out)


def _placed(state: Rummy, steps: dict[int, int], number: int) -> dict[int, int]:
    """The steps once this round's markers have been put by hand. A winner's stays at the finish."""
    placings = (placed for placed in state.placings if placed.round == number)
    return steps | {p.seat: p.step for p in placings if steps[p.seat] <= len(state.board)}


def _climb(
    state: Rummy, steps: dict[int, int], line: Line, first: int | None
) -> tuple[Line, dict[int, int]]:
    """Rulings 6, 7 and 12. Of those who lay the last step, only the winner leaves it."""
    last = len(state.board)
    finishers = _finishers(state, steps, line)
    # A correction can bring the win forward. Later rounds stay on the sheet, with no winner.
    won = any(step > last for step in steps.values())
    winner = None if won or not finishers else _earliest(line, finishers, first)
    climbers = [seat for seat in line.laid if steps[seat] < last or seat == winner]
    # Whoever is now said to have laid their step was playing, though the sheet had them out.
    markers = tuple((seat, steps[seat]) for seat in dict.fromkeys([*line.steps, *line.laid]))
    line = replace(line, markers=markers, winner=winner)
    return line, steps | {seat: steps[seat] + 1 for seat in climbers}


def _finishers(state: Rummy, steps: dict[int, int], line: Line) -> list[int]:
    return [
        seat
        for seat in line.laid
        if steps[seat] == len(state.board) and (seat == line.out or not state.options.go_out)
    ]


def _earliest(line: Line, finishers: list[int], first: int | None) -> int:
    for seat in (first, line.winner):
        if seat is not None and seat in finishers:
            return seat
    if len(finishers) > 1:
        raise Refusal("who_laid_first", seats=finishers, round=line.round)
    return finishers[0]
