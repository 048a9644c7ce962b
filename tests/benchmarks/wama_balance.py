"""How fair an edition of WAMA is: who wins, by seat and by objective.

    python -m tests.benchmarks.wama_balance [GAMES]

Plays GAMES games (2,000 by default) at each of 2 to 5 players, with the simulator's players and
real hidden hands, and prints the tables of docs/rules/wama.md. A shared win is split.
"""

import sys
from collections import defaultdict
from random import Random
from statistics import mean, median

from tablee_printables.wama.layout import LAYOUT
from tablee_server.games.wama.simulator.table import RealTable

PLAYERS = range(2, 6)


def played(edition, players, games):
    """Each game, with each seat's score and share of the win."""
    for number in range(games):
        table = RealTable(edition, players, Random(f"balance/{players}/{number}"))
        table.play(lambda *report, **fields: None)
        scores = [p.score(first=seat == table.first) for seat, p in enumerate(table.players)]
        totals = [score.total for score in scores]
        yield (
            table,
            scores,
            [(total == max(totals)) / totals.count(max(totals)) for total in totals],
        )


def percent(values):
    return f"{100 * mean(values):.0f} %"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |")


def heading(*cells):
    row(*cells)
    print("|---" * len(cells) + "|")


def report(edition, games):
    met, wins = defaultdict(list), defaultdict(list)
    heading("Players", "Wins by seat", "Finishes first, by seat", "The finisher wins", "Rounds",
            "Score")  # fmt: skip
    for players in PLAYERS:
        results = list(played(edition, players, games))
        for _, scores, shares in results:
            for score, share in zip(scores, shares, strict=True):
                for line in (score.descendant, score.secret):
                    met[line.card].append(line.met)
                    wins[line.card].append(share * players)
        seats = range(players)
        row(
            players,
            ", ".join(percent(shares[seat] for _, _, shares in results) for seat in seats),
            ", ".join(percent(table.first == seat for table, _, _ in results) for seat in seats),
            percent(shares[t.first] for t, _, shares in results if t.first is not None),
            median(-(-table.turns // players) for table, _, _ in results),
            median(score.total for _, scores, _ in results for score in scores),
        )
    print()
    heading("Card", "Objective", "Points", "Met", "Wins, against a fair share")
    for card in (*edition.descendants, *edition.secrets):
        objective = card.objective
        row(
            card.number,
            objective.text,
            objective.points,
            percent(met[card]),
            f"{mean(wins[card]):.2f}",
        )


if __name__ == "__main__":
    report(LAYOUT.ours(), int(sys.argv[1]) if sys.argv[1:] else 2000)
