"""Monovide's lesson preset with six simulated pupils: `python -m tests.benchmarks.lesson [GAMES]`.

The rules keep the clock, as at a real table. The seconds below are assumed, not observed.
"""

import sys
from collections import Counter
from datetime import timedelta
from itertools import pairwise
from statistics import mean, median

from tablee_events.board import TurnBegan
from tablee_server.games.monovide import simulator
from tablee_server.games.monovide.rules.setup import Options
from tablee_server.games.monovide.rules.turn import leaders
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.table import SimulatedTable

PLAYERS = 6
LESSON = timedelta(minutes=40)
#: With moving the pawn, reading aloud, and handing cards over. Each varies by half either way.
SECONDS = {"roll": 15, "answer": 25, "draw": 15, "buy": 10, "resell": 20, "cede": 20}
OTHER_SECONDS = 8
PACES = {"brisk": 0.7, "assumed": 1, "slow": 1.4}


class Lesson(SimulatedTable):
    def __init__(self, seed, pace=1):
        super().__init__(RULEBOOKS["monovide"], seed, Lesson.note_leader)
        self.pace, self.leaders = pace, {}
        self.options = dict(Options.LESSON)
        simulator.play(self, PLAYERS)

    def seconds_for(self, command):
        usual = SECONDS.get(command["type"], OTHER_SECONDS)
        return usual * self.pace * self.random.uniform(0.5, 1.5)

    def note_leader(self):
        if self.state:
            self.leaders[self.state.turns.round] = leaders(self.state)

    def figures(self):
        game, led = self.state, list(self.leaders.values())
        turns = Counter(e.event.seat for e in self.entries if isinstance(e.event, TurnBegan))
        asked = Counter(answer.seat for answer in game.answers)
        return {
            "minutes": self.table.played / timedelta(minutes=1),
            "in time": self.table.played <= LESSON,
            "rounds": game.turns.round,
            "questions": len(game.answers),
            "all asked twice": min(asked[seat] for seat in range(PLAYERS)) >= 2,
            "titles": len(game.track.owners),
            "domus": sum(game.domus.values()),
            "nobody out": len(game.playing) == PLAYERS,
            "still in": len(game.playing),
            "equal turns": len({turns[seat] for seat in game.playing}) == 1,
            "lead changes": sum(not set(a) & set(b) for a, b in pairwise(led)),
            "comeback": not set(led[len(led) // 2]) & set(self.table.winners),
            "one winner": len(self.table.winners) == 1,
        }


def main(games):
    columns = [
        [Lesson(f"lesson/{seed}", pace).figures() for seed in range(games)]
        for pace in PACES.values()
    ]
    print("| | " + " | ".join(PACES) + " |\n|---|" + "---|" * len(PACES))
    for name in columns[0][0]:
        cells = []
        for column in columns:
            values = [figures[name] for figures in column]
            spread = f"{median(values):.0f} ({min(values):.0f} to {max(values):.1f})"
            cells.append(f"{mean(values):.1%}" if isinstance(values[0], bool) else spread)
        print(f"| {name} | " + " | ".join(cells).replace(".0)", ")") + " |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
