"""`tablee simulate`."""

from collections import Counter
from pathlib import Path
from statistics import median

import click

from tablee_events.record import write_record
from tablee_server.games import GAMES
from tablee_server.simulator import play


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("--players", type=int, default=4, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), help="Folder for one record per game.")
def simulate(game: str, players: int, seed: int, games: int, out: Path | None) -> None:
    """Play whole games with honest simulated players, and sum them up."""
    allowed = GAMES[game].players
    if players not in allowed:
        problem = f"{game} takes {allowed[0]} to {allowed[-1]} players"
        raise click.BadParameter(problem, param_hint="--players")
    measures: dict[str, list[int]] = {}
    outcomes: Counter[str] = Counter()
    finished = 0
    for number in range(1, games + 1):
        played = play(game, players, f"{seed}/{number}")
        for name, value in played.measures.items():
            measures.setdefault(name, []).append(value)
        outcomes.update({name: int(held) for name, held in played.outcomes.items()})
        finished += played.finished
        if out:
            _save(out / f"{game}-{seed}-{number}.jsonl", write_record(played.entries))
    click.echo(f"{game}: {finished} of {games} games finished, {players} players, seed {seed}")
    for name, values in measures.items():
        click.echo(f"{name}: median {median(values):g}, from {min(values)} to {max(values)}")
    for outcome, count in outcomes.items():
        click.echo(f"{outcome}: {count}")


def _save(path: Path, record: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(record)
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from error
