"""The tables of Monovide."""

from dataclasses import replace
from typing import Final

from tablee_events.monovide.edition import Edition
from tablee_printables.editions import board, effects, properties
from tablee_printables.editions.assembly import Assembly, Values
from tablee_printables.editions.cells import Choice, Whole
from tablee_printables.editions.columns import DESCRIPTION, PICTURE, REFERENCE, filled, number
from tablee_printables.editions.layout import TableLayout, Walk, column
from tablee_printables.editions.reading import layout_of
from tablee_printables.monovide import questions
from tablee_printables.spreadsheets.names import Name, names

_COINS: Final = {
    Name("sestertii", "sesterces|sesterce|s|HS", "sestertii|sestertius"): 1,
    Name("aurei", "aurei|aureus", "aurei"): 2,
}
_TITLE_KINDS: Final = Choice(
    names(land=("terrain|terre|lieu", "land|place"), town=("ville|cité", "town|city"))
)
_KINDS: Final = Choice(
    names(
        initium=("INITIUM|départ", "INITIUM|start|go"),
        title=("propriété|titre", "property"),
        fortuna=("FORTUNA|fortune|chance", "FORTUNA"),
        inferi=("INFERI|enfers|salutatio|INFERI SALUTATIO", "INFERI|underworld"),
        templum=("TEMPLUM|temple", "TEMPLUM"),
        in_inferos=("IN INFEROS ITE|allez aux enfers", "IN INFEROS ITE|go to the underworld"),
        bibliotheca=("BIBLIOTHECA|bibliothèque", "BIBLIOTHECA|library"),
        marsupium=("MARSUPIUM|bourse", "MARSUPIUM|purse"),
    )
    + _TITLE_KINDS.options
)
_EFFECTS: Final = names(
    pay_per_domus=("payer par domus", "pay per domus"),
    inferi=("aller aux Enfers|enfers", "go to the Inferi"),
    exit_card=("sortir des Enfers|carte de sortie|sortie", "exit card"),
    take_place=("prendre la place", "take a place"),
)

#: What the board may say of a property, in place of its title.
_TERMS: Final = (
    properties.COLOUR,
    properties.price(_COINS),
    column("rent", "Loyer", "Rent", Whole(0, board.LARGEST_SUM, _COINS)),
)
_SPARE_TERMS: Final = tuple(replace(term, spare=True) for term in _TERMS)
TABLES: Final = (
    board.table(_KINDS, *_SPARE_TERMS, PICTURE),
    TableLayout(
        Name("titles", "Titres|Titre|Propriétés|Titres de propriété", "Titles|Properties|Deeds"),
        (
            number(),
            board.SQUARE_NAME,
            board.kind(_TITLE_KINDS),
            *_TERMS,
            DESCRIPTION,
            REFERENCE,
            PICTURE,
        ),
    ),
    TableLayout(
        Name("fortuna", "FORTUNA|Fortune", "FORTUNA"),
        (*effects.card_columns(_EFFECTS, _COINS), REFERENCE, PICTURE),
    ),
    questions.TABLE,
)


def assemble(assembly: Assembly) -> Values:
    track = board.Board(assembly, _KINDS, "title")
    for_sale = track.of_kind("title", "land", "town")
    said = {at: square.get("kind") for at, square in track.of_kind("land", "town").items()}
    for square in for_sale.values():
        square.values["kind"] = "title"
    properties.place_properties(assembly, track, "titles", for_sale, [term.key for term in _TERMS])
    for title in assembly["titles"]:
        kind = said.get(title.get("square")) or title.get("kind") or "land"
        if title.values.get("kind", kind) != kind and not assembly.tables["titles"].kept:
            where = for_sale[title.get("square")].at("kind")
            assembly.fault(
                where, "board.disagree", sheet=title.place.sheet, row=str(title.place.row)
            )
        title.values["kind"] = kind
        if kind == "town" and title.lacks("colour"):
            title.values["colour"] = "grey"
    properties.colour_groups(assembly, "titles")
    properties.note_unpriced(assembly, "titles", "price", "rent")
    effects.check_cards(assembly, track, "fortuna", with_sum=("receive", "pay", "pay_per_domus"))
    questions.check(assembly)
    return {table.key: assembly.values(table.key) for table in TABLES}


def take_apart(edition: Edition) -> dict[str, list[Values]]:
    return {
        "squares": board.square_rows(edition.squares),
        "titles": [filled(title) for title in edition.titles],
        "fortuna": effects.card_rows(edition.fortuna, edition.squares),
        "questions": [questions.row_of(question) for question in edition.questions],
    }


_WALK: Final = Walk(
    "titles", {"land": ("colour", "price", "rent"), "town": ("price", "rent")}, "title"
)
LAYOUT = layout_of(Edition, TABLES, assemble, take_apart, __file__, _WALK)
