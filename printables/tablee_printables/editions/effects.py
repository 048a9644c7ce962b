"""The cards of a board game: what they do, for how much, and where they lead."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

from tablee_printables.editions.assembly import Assembly, Row, Values
from tablee_printables.editions.board import FEWEST_SQUARES, LARGEST_SUM, Board, amount
from tablee_printables.editions.cells import PROSE, Choice, Fault, Text, Whole
from tablee_printables.editions.columns import filled, number
from tablee_printables.editions.layout import Column, column
from tablee_printables.spreadsheets.names import Name, fold, names

_SHARED: Final = names(
    receive=("recevoir|reçois|gain|gagner", "receive"),
    pay=("payer|paie|paye", "pay"),
    advance=("aller à|aller|va à|avancer jusqu’à", "advance to|go to"),
    forward=("avancer|avance|avancer de", "move forward"),
    back=("reculer|recule|reculer de", "move back"),
    nothing=("rien|aucun", "nothing|none"),
)
_MOVES: Final = ("forward", "back")
_STEPS: Final = Name("squares", "cases|case", "squares|square")


def card_columns(own_effects: tuple[Name, ...], coins: dict[Name, int]) -> tuple[Column, ...]:
    return (
        number(),
        column("text", "Texte|Carte|Question", "Text|Card", PROSE, required=True),
        column("effect", "Effet|Action", "Effect", Choice(_SHARED + own_effects), required=True),
        amount(Whole(0, LARGEST_SUM, coins | {_STEPS: 1})),
        column("target", "Destination|Cible|Case", "Target|Square", Text("square")),
    )


def check_cards(assembly: Assembly, board: Board, table: str, *, with_sum: Sequence[str]) -> None:
    """Give `advance` cards their square. Kept cards that the board makes void are left out."""
    deck = assembly.tables[table]
    for card in [card for card in deck.rows if card.get("effect")]:
        effect = card.get("effect")
        needed = "amount" if effect in (*_MOVES, *with_sum) else effect == "advance" and "target"
        assembly.ignore(card, *(key for key in ("amount", "target") if key != needed))
        if not needed or needed in card.faulty:
            continue
        try:
            _check(card, needed, board, kept=deck.kept)
        except Fault as fault:
            if deck.kept:
                deck.rows.remove(card)
                assembly.note(card.place, "board.card_left_out", number=card.get("number"))
            else:
                assembly.fault(card.at(needed), fault.key, **fault.values)
    assembly.number(table)


def _check(card: Row, needed: str, board: Board, *, kept: bool) -> None:
    value, length = card.get(needed), len(board.squares)
    if not value:
        raise Fault(f"needs_{needed}")
    if needed == "target":
        card.values["square"] = board.follow(card.get("square")) if kept else board.find(value)
    elif card.get("effect") in _MOVES and value >= length >= FEWEST_SQUARES:
        raise Fault("too_far", most=length - 1)


def card_rows(cards: Sequence[Any], squares: Sequence[Any]) -> list[Values]:
    """A card names its square, unless only the square's number tells it from another."""
    uses = Counter(fold(square.name) for square in squares)
    targets = {
        at: square.name
        if uses[fold(square.name)] == 1 and not square.name[0].isdecimal()
        else str(at)
        for at, square in enumerate(squares)
    }
    return [filled(c, amount=c.amount or None, target=targets.get(c.square)) for c in cards]
