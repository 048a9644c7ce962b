"""How many lies the audit of 7 familles catches: `python -m tests.benchmarks.familles [GAMES]`.

Each game has one lie of one kind, told at a random moment, and is played to its end. The run stops
at any finding that holds no lie or names someone who did not lie.
"""

import sys
import time
from statistics import median

from tests.support.familles import LIES, findings_of, with_lies


def measure(label, kinds, most, games):
    """Print a row of the table, and give the processor time of each audit."""
    told, caught, named, seconds = 0, 0, 0, []
    for seed in range(games):
        # Seven players leave no pile, and so no luck to lie about.
        sim, lies = with_lies(3 + seed % 4, f"benchmark/{seed}", kinds, most)
        start = time.process_time()
        findings = findings_of(sim)
        seconds.append(time.process_time() - start)
        for finding in findings:
            tellers = {lies[version][0] for version in finding.versions if version in lies}
            if not tellers or not tellers >= set(finding.seats):
                sys.exit(f"seed {seed}: a wrong finding, {finding}")
        told += len(lies)
        caught += len(lies.keys() & {v for one in findings for v in one.versions})
        named += len(lies.keys() & {v for one in findings if one.seats for v in one.versions})
    print(f"| {label} | {told} | {caught / told:.0%} | {named / told:.0%} |", flush=True)
    return seconds


def several_lies(games):
    seconds = measure("up to 5 a game", LIES, 5, games)
    print(f"Auditing these: median {median(seconds):.2f} s, most {max(seconds):.2f} s of processor")


def main(games):
    print("| Lie | Told | Caught | Teller named |\n|---|---|---|---|")
    for kind in LIES:
        measure(kind, (kind,), 1, games)
    several_lies(games)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
