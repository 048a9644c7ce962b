"""`tablee print`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from tablee_printables.orders import Order, print_game
from tablee_printables.press.options import Boards, Ink, Options, Paper, Sides
from tablee_printables.press.plan import Plan
from tablee_printables.press.unprintable import Unprintable
from tablee_server.cli.editions import edition_option, read_edition, warn_of_misprints
from tablee_server.cli.saving import save
from tablee_server.registry import BOXES, RULEBOOKS
from tablee_templates.messages import LANGUAGES
from tablee_templates.translator import Translator

F = TypeVar("F", bound=Callable[..., Any])


def _choice(name: str, values: tuple[str, ...], about: str) -> Callable[[F], F]:
    kind = click.Choice(values, case_sensitive=False)
    return click.option(name, type=kind, default=values[0], show_default=True, help=about)


@click.command("print")
@click.argument("game", type=click.Choice(list(BOXES)))
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The PDF to write."
)
@click.option(
    "--part",
    "parts",
    multiple=True,
    help="Only this part; repeat it for several. `cards` is every deck.",
)
@click.option(
    "--cards", default="", metavar="NUMBERS", help="Only these cards, such as 3,7-9, foi:7 or 7H."
)
@click.option(
    "--choose",
    multiple=True,
    metavar="NAME=VALUES",
    help="What the box lets you choose, such as families=1,4,numération or decks=3.",
)
@_choice("--paper", get_args(Paper), "The paper in the printer.")
@_choice("--sides", get_args(Sides), "Duplex on the long or short edge, fold-over, or no backs.")
@_choice("--ink", get_args(Ink), "`saver` is black line art, which photocopies well.")
@_choice("--boards", get_args(Boards), "Over several pages, or on one large sheet.")
@click.option("--bleed", is_flag=True, help="Add 3 mm around each piece, for a print shop.")
@click.option("--offset-x", default=0.0, metavar="MM", help="Move the backs to the right.")
@click.option("--offset-y", default=0.0, metavar="MM", help="Move the backs down.")
@click.option("--sets", default=1, help="Several games, each marked with its own letter.")
@click.option("--mark", default="", metavar="LETTER", help="The first set's letter.")
@_choice("--language", LANGUAGES, "Of the rules and labels. Cards keep their edition's.")
@edition_option
@click.option("--dry-run", is_flag=True, help="List the parts and count their sheets, no more.")
def print_(
    game: str, output: Path | None, edition: Path | None, dry_run: bool, **choices: Any
) -> None:
    """Write a game to print and cut out, as a PDF."""
    if output is None and not dry_run:
        raise click.UsageError("say where to write the PDF, with -o FILE")
    own = read_edition(game, edition) if edition else None
    printed = own.edition if own else RULEBOOKS[game].edition()
    pictures = tuple(own.pictures.items()) if own else ()
    try:
        order = Order(BOXES[game], printed, Options(**choices), pictures)
        _announce(order.plan())
        if output and not dry_run:
            _write(order, output)
        if own:
            warn_of_misprints(game, printed, Translator("en"))
    except Unprintable as error:
        raise click.ClickException(error.message(Translator("en"))) from error


def _announce(plan: Plan) -> None:
    say = Translator("en")
    for section in plan.sections:
        part = section.part
        contents = ", ".join(say(f"print.piece.{kind}", count=count) for kind, count in part.counts)
        if part.money:
            contents += f" ({say('print.stock.money')})"
        sheets = say("print.sheets", count=len(section.sheets))
        click.echo(f"{f'{part.name} {section.mark}':<13}{sheets:<11}{contents}".rstrip())
    how = say(f"print.turning.{plan.options.sides if plan.two_sided else 'none'}")
    click.echo(f"{say('print.sheets', count=plan.sheets)} in all. {how}")


def _write(order: Order, output: Path) -> None:
    with click.progressbar(length=100, label="Drawing", show_eta=False, file=sys.stderr) as bar:
        pdf = print_game(order, lambda done, steps: bar.update(100 * done // steps - bar.pos))
    save(output, pdf)
    click.echo(f"Wrote {output} ({len(pdf) / 1e6:.1f} MB)")
