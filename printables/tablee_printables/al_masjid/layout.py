"""The tables of Al Masjid."""

from dataclasses import replace
from typing import Final

from tablee_events.al_masjid.edition import Edition
from tablee_printables.editions import board, effects, properties
from tablee_printables.editions.assembly import Assembly, Values
from tablee_printables.editions.cells import PROSE, Choice, Flag, Whole
from tablee_printables.editions.columns import DESCRIPTION, PICTURE, REFERENCE, filled, number
from tablee_printables.editions.layout import TableLayout, Walk, column
from tablee_printables.editions.reading import layout_of
from tablee_printables.spreadsheets.names import Name, names

_DINARS: Final = {Name("dinars", "dinars|dinar|d", "dinars"): 1}
_SUM: Final = Whole(0, board.LARGEST_SUM, _DINARS)
_KINDS: Final = Choice(
    names(
        start=("départ", "start|go"),
        place=("lieu|propriété|terrain", "place|property"),
        foi=("FOI|carte FOI", "FOI|faith"),
        destin=("DESTIN|carte DESTIN", "DESTIN|destiny|fate"),
        visit=("visite|lieu à visiter", "visit"),
        itikaf=("i’tikâf|al-i’tikâf", "i’tikaf"),
        reward=("récompense", "reward"),
        go_to_itikaf=(
            "allez faire al-i’tikâf|allez faire i’tikâf|allez en i’tikâf|aller en i’tikâf",
            "go to i’tikaf",
        ),
    )
)
_EFFECTS: Final = names(
    give=("donner|donne|don|offrir", "give"),
    give_each=("donner à chacun|offrir à chacun", "give to each"),
    receive_each=("recevoir de chacun", "receive from each"),
    itikaf=("i’tikâf|al-i’tikâf|aller en i’tikâf", "i’tikaf|go to i’tikaf"),
)
_WITH_SUM: Final = ("receive", "pay", "give", "give_each", "receive_each")
_MENTIONS: Final = Choice(
    (Name("M-E", "M-E|explicite", "M-E|explicit"), Name("M-I", "M-I|implicite", "M-I|implicit"))
)

#: What the board may say of a place, in place of its deed.
_TERMS: Final = (
    properties.COLOUR,
    properties.price(_DINARS),
    column("donation", "Don|Loyer", "Donation|Rent", _SUM),
)
_CARD: Final = (
    *effects.card_columns(_EFFECTS, _DINARS),
    column("challenge", "Défi|Épreuve", "Challenge", Flag()),
    column("answer", "Réponse", "Answer", PROSE),
    REFERENCE,
    PICTURE,
)
_SPARE_TERMS: Final = tuple(replace(term, spare=True) for term in _TERMS)
TABLES: Final = (
    board.table(_KINDS, board.amount(_SUM), *_SPARE_TERMS, DESCRIPTION, REFERENCE, PICTURE),
    TableLayout(
        Name("deeds", "Actes|Acte|Titres|Titre|Lieux|Propriétés", "Deeds|Places"),
        (
            number(),
            board.SQUARE_NAME,
            column("arabic", "Arabe|Nom arabe", "Arabic|Arabic name"),
            *_TERMS,
            column("group", "Groupe", "Group"),
            column("mention", "Mention", "Mention", _MENTIONS),
            REFERENCE,
            DESCRIPTION,
            PICTURE,
        ),
        shown_first=True,
    ),
    TableLayout(Name("foi", "FOI", "FOI|Faith"), _CARD),
    TableLayout(Name("destin", "DESTIN", "DESTIN|Destiny|Fate"), _CARD),
)


def assemble(assembly: Assembly) -> Values:
    track = board.Board(assembly, _KINDS, "place")
    for square in track.squares:
        # On a printed board, a visit's cost and a place's price are the same line.
        wanted, other = (
            ("amount", "price") if square.get("kind") == "visit" else ("price", "amount")
        )
        if square.get("kind") in ("visit", "place") and square.lacks(wanted) and square.get(other):
            square.values[wanted] = square.values.pop(other)
        if square.get("kind") not in ("visit", None):
            assembly.ignore(square, "amount")
    terms = [term.key for term in _TERMS]
    properties.place_properties(assembly, track, "deeds", track.of_kind("place"), terms)
    properties.colour_groups(assembly, "deeds")
    properties.note_unpriced(assembly, "deeds", "price", "donation")
    for deck in ("foi", "destin"):
        effects.check_cards(assembly, track, deck, with_sum=_WITH_SUM)
        for card in assembly.values(deck):
            card.setdefault("challenge", "answer" in card)
    return {table.key: assembly.values(table.key) for table in TABLES}


def take_apart(edition: Edition) -> dict[str, list[Values]]:
    decks = {
        "foi": effects.card_rows(edition.foi, edition.squares),
        "destin": effects.card_rows(edition.destin, edition.squares),
    }
    for card in (*decks["foi"], *decks["destin"]):
        if not card["challenge"] and "answer" not in card:
            del card["challenge"]
    deeds = [filled(deed) for deed in edition.deeds]
    return {"squares": board.square_rows(edition.squares), "deeds": deeds, **decks}


_WALK: Final = Walk("deeds", {"place": ("colour", "price", "donation"), "visit": ("amount",)})
LAYOUT = layout_of(Edition, TABLES, assemble, take_apart, __file__, _WALK)
