"""`tablee verify` and `tablee replay`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tablee_events.chain import Entry, UnreadableLine
from tablee_events.record import BadRecord, line_of, read_content, read_record
from tablee_projections.timeline import Filter, Timeline
from tablee_server.records.timeline import timeline_of
from tablee_server.records.verify import fault_in_words, sound_entries, sound_table
from tablee_server.views.history import in_words
from tablee_server.views.table import VISITOR, as_json, common_json, live_view
from tablee_server.views.translators import translator_for
from tablee_templates.messages import LANGUAGES
from tablee_templates.spelling import spelt
from tablee_templates.translator import Translator

language_option = click.option(
    "--language", type=click.Choice(LANGUAGES), default=LANGUAGES[0], show_default=True
)


def content_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_content(file)
    except OSError as error:
        raise click.ClickException(f"{path}: {error.strerror}") from error


@contextmanager
def _reading(path: Path) -> Iterator[Iterator[Entry]]:
    """Gives a record's entries, and puts any fault that is found in them into words."""
    content = content_of(path)
    try:
        yield read_record(content)
    except BadRecord as fault:
        place = f"event {fault.version}" if fault.version else "header"
        problem = fault_in_words(fault, translator_for("en"))
        detail = f"; {fault.__cause__}" if isinstance(fault.__cause__, UnreadableLine) else ""
        line = line_of(content, fault.version)
        raise click.ClickException(f"{path}: {place}: {problem} (line {line}{detail})") from fault


@click.command()
@click.argument("records", nargs=-1, required=True, type=click.Path(path_type=Path))
def verify(records: tuple[Path, ...]) -> None:
    """Check the hash chain and the books of each record."""
    faults = 0
    for path in records:
        try:
            with _reading(path) as entries:
                table = sound_table(entries)
            click.echo(f"{path}: sound, {table.version} events, last hash {table.hash}")
            click.echo(f"  fingerprint: {' '.join(spelt(table.hash))}")
        except click.ClickException as fault:
            click.echo(fault.message)
            faults += 1
    raise SystemExit(1 if faults else 0)


@click.command()
@click.argument("record", type=click.Path(path_type=Path))
@click.option("--at", type=click.IntRange(min=1), metavar="VERSION", help="Stop at this version.")
@click.option("--json", "as_view", is_flag=True, help="Print the public view instead.")
@language_option
def replay(record: Path, at: int | None, as_view: bool, language: str) -> None:
    """Tell the game that a record holds."""
    with _reading(record) as entries:
        timeline = timeline_of(sound_entries(entries))
    last = timeline.table.version
    if at and at > last:
        raise click.ClickException(f"{record} ends at version {last}")
    if as_view:
        table = timeline.table_at(at or last)
        click.echo(as_json(live_view(table, VISITOR), common_json(table, language)))
    else:
        say = translator_for(language, timeline.table)
        click.echo("\n".join(_narration(timeline, timeline.index_of(at or last), say)))


def _narration(timeline: Timeline, index: int, say: Translator) -> Iterator[str]:
    """Up to the move at this index. Moves are numbered as the audit numbers them."""
    for told in timeline.lines(range(index + 1), Filter()):
        struck = f" [{say('history.undone')}]" if told.undone else ""
        yield f"{told.version:>5}  {say.hour(told.time)}  {in_words(told, say)}{struck}"
    table = timeline.table_after(index)
    if table.ledger:
        for account, held in table.ledger.balances.items():
            yield say("history.balance", account=account, amount=held)
    elif table.state:
        yield say(f"{table.game}.scores")
        for seat, score in table.state.scores.items():
            yield say("history.score", seat=seat, score=score)
