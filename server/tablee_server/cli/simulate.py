"""`tablee simulate`."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any

import click
import msgspec

from tablee_events.record import write_record
from tablee_server.cli.editions import edition_option, read_edition
from tablee_server.cli.saving import save
from tablee_server.engine.opening import settled
from tablee_server.errors import Refusal
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import SIMULATORS, play
from tablee_templates.translator import Translator


@click.command()
@click.argument("game", type=click.Choice(list(SIMULATORS)))
@click.option("--players", type=int, help="By default 4, or as near as the game allows.")
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), help="Folder for one record per game.")
@click.option(
    "--option",
    "typed",
    multiple=True,
    metavar="KEY=VALUE",
    help="One of the game's options, such as rounds=8 or families=[1,4]. Repeat it for several.",
)
@edition_option
def simulate(
    game: str,
    players: int | None,
    seed: int,
    games: int,
    out: Path | None,
    typed: tuple[str, ...],
    edition: Path | None,
) -> None:
    """Play whole games with honest simulated players, and sum them up."""
    allowed = RULEBOOKS[game].players
    players = RULEBOOKS[game].nearest_count(4) if players is None else players
    if players not in allowed:
        problem = f"{game} takes {allowed[0]} to {allowed[-1]} players"
        raise click.BadParameter(problem, param_hint="--players")
    options = _options(game, typed)
    own = read_edition(game, edition) if edition else None
    measures: dict[str, list[int]] = {}
    outcomes: Counter[str] = Counter()
    finished = 0
    for number in range(1, games + 1):
        try:
            played = play(
                game, players, f"{seed}/{number}", options=options, edition=own and own.edition
            )
        except Refusal as refusal:
            raise click.ClickException(refusal.worded(Translator("en"))) from refusal
        for name, value in played.measures.items():
            measures.setdefault(name, []).append(value)
        outcomes.update({name: int(held) for name, held in played.outcomes.items()})
        finished += played.finished
        if out:
            record = write_record(played.entries, own.pictures if own else None)
            save(out / f"{game}-{seed}-{number}.jsonl", record)
    click.echo(f"{game}: {finished} of {games} games finished, {players} players, seed {seed}")
    for name, values in measures.items():
        click.echo(f"{name}: median {median(values):g}, from {min(values)} to {max(values)}")
    for outcome, count in outcomes.items():
        click.echo(f"{outcome}: {count}")


def _options(game: str, typed: tuple[str, ...]) -> dict[str, Any]:
    known = [field.encode_name for field in msgspec.structs.fields(RULEBOOKS[game].options)]
    options = {}
    for one in typed:
        key, equals, text = one.partition("=")
        if not equals or key not in known:
            problem = f"{one!r} is not KEY=VALUE with one of these keys: {', '.join(known)}"
            raise click.BadParameter(problem, param_hint="--option")
        options[key] = _value(game, key, text)
        if (key, options[key]) in SIMULATORS[game].cannot_play.items():
            problem = f"the simulated players of {game} cannot play with {one}"
            raise click.BadParameter(problem, param_hint="--option")
    return options


def _value(game: str, key: str, text: str) -> object:
    """Text if the option takes this text, since a sheet may be called 421. Otherwise JSON."""
    with suppress(Refusal):
        if text != "null":
            settled(RULEBOOKS[game], {key: text})
            return text
    try:
        return msgspec.json.decode(text)
    except ValueError:
        return text
