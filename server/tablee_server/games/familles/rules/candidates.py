"""The moves worth trying. Their own checks decide which are offered."""

from collections.abc import Iterator

from tablee_events.familles.events import AskAwaited, LuckAwaited, ReplyAwaited
from tablee_projections.familles.state import Familles
from tablee_server.engine.command import Command
from tablee_server.games.familles.rules import asking, corrections
from tablee_server.games.familles.rules.laying import Lay


def candidates(state: Familles, seats: tuple[int, ...]) -> Iterator[Command[Familles]]:
    match state.prompt:
        case AskAwaited(seat):
            whole = state.whole_in(state.seen.handed, seat)
            for family in [family for family in state.unlaid if family not in whole][:1]:
                example = state.cards_of(family)[0]
                yield from (asking.Ask(other, example, seat=seat) for other in state.holders)
        case ReplyAwaited(seat):
            yield from (asking.Answer(has, seat=seat) for has in (True, False))
            yield from (asking.Report(outcome, seat=state.turn) for outcome in asking.OUTCOMES)
        case LuckAwaited(seat):
            yield from (asking.Draw(lucky, seat=seat) for lucky in (True, False))
    unlaid = state.unlaid
    yield from (Lay(family, seat=seat) for seat in seats for family in unlaid)
    yield corrections.Skip()
    yield from (corrections.Retire(seat=seat) for seat in seats)
