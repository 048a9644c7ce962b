"""The table of 7 familles: a row for each card. Families are numbered as they first appear."""

from itertools import cycle
from typing import Final, get_args

from tablee_events.familles.edition import FAMILY_SIZE, Edition
from tablee_events.table import Colour
from tablee_printables.editions import cells
from tablee_printables.editions.assembly import Assembly, Row, Values
from tablee_printables.editions.cells import PROSE, Choice
from tablee_printables.editions.columns import PICTURE, REFERENCE, colours, filled, number
from tablee_printables.editions.layout import TableLayout, column
from tablee_printables.editions.reading import layout_of
from tablee_printables.spreadsheets.names import Name, fold, names

FEWEST_FAMILIES: Final = 5

_NOTATIONS: Final = Choice(
    names(
        text=("texte", "text"),
        blocks=("cubes|blocs", "blocks"),
        egyptian=("égyptienne|égyptien|hiéroglyphes", "Egyptian"),
    )
)
#: Said of a whole family, on any one of its rows or on all.
_TRAITS: Final = {"domain": "domain", "colour": "colour", "sign": "picture"}

TABLES: Final = (
    TableLayout(
        Name("cards", "Cartes|Familles", "Cards|Families"),
        (
            number(),
            column(
                "family", "Famille|Familles", "Family", required=True, runs_on=True, leading=True
            ),
            column("name", "Nom|Carte|Membre|Titre", "Name|Card|Member", required=True),
            column("fact", "Texte|Fait|Anecdote|Description", "Fact|Text", PROSE),
            PICTURE,
            column("domain", "Domaine|Thème|Matière", "Domain|Theme|Subject"),
            column("colour", "Couleur", "Colour|Color", colours(Colour)),
            column("sign", "Emblème|Signe|Symbole", "Sign|Emblem|Symbol", cells.PICTURE),
            column("figure", "Figure|Nombre", "Figure"),
            column("notation", "Notation|Écriture", "Notation", _NOTATIONS),
            REFERENCE,
        ),
        family_size=FAMILY_SIZE,
        of_a_family=tuple(_TRAITS),
    ),
)


def assemble(assembly: Assembly) -> Values:
    assembly.number("cards")
    members: dict[str, list[Row]] = {}
    for row in assembly["cards"]:
        members.setdefault(row.folded("family"), []).append(row)
    # A card whose family could not be read may be the one that another lacks.
    counted = not members.pop("", None)
    families = [_family(assembly, n, rows, counted) for n, rows in enumerate(members.values(), 1)]
    domains: dict[str, str] = {}
    for family in families:
        family["domain"] = domains.setdefault(fold(family["domain"]), family["domain"])
    where = assembly.tables["cards"].place
    if counted and len(families) < FEWEST_FAMILIES:
        assembly.fault(where, "families.too_few", count=len(families), least=FEWEST_FAMILIES)
    if bare := [family for family in families if "colour" not in family]:
        used = {family.get("colour") for family in families}
        spare = cycle(sorted(get_args(Colour), key=used.__contains__))
        for family in bare:
            family["colour"] = next(spare)
        assembly.note(where, "families.coloured", names=[family["name"] for family in bare])
    return {"families": families}


def _family(assembly: Assembly, number: int, rows: list[Row], counted: bool) -> Values:
    name = rows[0].get("family")
    if counted and len(rows) != FAMILY_SIZE:
        where = rows[min(FAMILY_SIZE, len(rows) - 1)].at("family")
        assembly.fault(where, "families.size", name=name, count=len(rows), size=FAMILY_SIZE)
    family = {"number": number, "name": name, "domain": "", "cards": [r.values for r in rows]}
    for key, field in _TRAITS.items():
        saying = [row for row in rows if key in row.values]
        for row in saying:
            family[field] = saying[0].get(key)
            if row.folded(key) != saying[0].folded(key):
                assembly.fault(row.at(key), "families.disagree", row=str(saying[0].place.row))
    return family


def take_apart(edition: Edition) -> dict[str, list[Values]]:
    rows = [
        filled(
            card,
            family=family.name,
            notation=None if card.notation == "text" else card.notation,
            **{key: getattr(family, field) for key, field in _TRAITS.items()},
        )
        for family in edition.families
        for card in family.cards
    ]
    return {"cards": rows}


LAYOUT = layout_of(Edition, TABLES, assemble, take_apart, __file__)
