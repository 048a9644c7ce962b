"""The tables of WAMA."""

from dataclasses import dataclass, replace
from typing import Final

from tablee_events.wama.edition import Colour, Descendant, Edition, Need, Secret
from tablee_printables.editions.assembly import Assembly, Values
from tablee_printables.editions.cells import PROSE, Choice, Fault, Kind, Text, Whole
from tablee_printables.editions.columns import NAME, PICTURE, colours, filled, number
from tablee_printables.editions.layout import TableLayout, column
from tablee_printables.editions.reading import layout_of
from tablee_printables.spreadsheets.names import Name, names
from tablee_printables.wama.goals import read_goal, write_goal

#: What the cards' QR codes have room for.
_MOST_CARDS: Final = 999
_MOST_NEEDS: Final = 6
_FEWEST: Final = {"ancestors": 10, "descendants": 2, "secrets": 2}


@dataclass(frozen=True)
class Goal:
    kind: Kind = "text"

    def read(self, text: str) -> tuple[Need, ...]:
        needs = read_goal(Text(longest=500).read(text))
        if len(needs) > _MOST_NEEDS:
            raise Fault("goal_too_long", most=_MOST_NEEDS)
        return needs

    def write(self, value: tuple[Need, ...], language: str | None) -> str:
        return write_goal(value, language or "fr")


_GENDERS: Final = Choice(
    names(
        woman=("femme|f|féminin", "woman|w|female"),
        man=("homme|h|masculin", "man|male"),
        mixed=("mixte", "mixed"),
    )
)
_SHAPES: Final = Choice(
    names(
        double=("double|branche double", "double"),
        single=("unique|simple|branche unique", "single"),
        closing=("fermeture|fermée", "closing"),
    )
)
_WITHIN: Final = Choice(
    names(tree=("arbre", "tree"), branch=("branche", "branch"), level=("palier", "level"))
)
_NUMBER: Final = number(_MOST_CARDS)
_TRAITS: Final = (
    column("colour", "Couleur", "Colour|Color", colours(Colour), required=True),
    column("gender", "Genre|Sexe", "Gender", _GENDERS, required=True),
    column("points", "Points", "Points", Whole(0, 99), required=True),
)
_OBJECTIVE: Final = (
    _NUMBER,
    NAME,
    column("text", "Texte", "Text", PROSE, required=True),
    column("goal", "Objectif|But|Condition", "Goal|Objective", Goal(), required=True),
    column("within", "Portée|Dans|Où", "Within", _WITHIN),
    column("reward", "Récompense|Gain|Bonus", "Reward", Whole(0, 99), required=True),
    PICTURE,
)
TABLES: Final = (
    TableLayout(
        Name("families", "Familles", "Families"),
        (_TRAITS[0], NAME, column("character", "Caractère", "Character", PROSE), PICTURE),
        face="lineage",
    ),
    TableLayout(
        Name("ancestors", "Ancêtres|Branches", "Ancestors"),
        (
            _NUMBER,
            NAME,
            column("epithet", "Surnom|Épithète", "Epithet"),
            column("shape", "Forme|Branche", "Shape|Branch", _SHAPES, required=True),
            *_TRAITS,
            PICTURE,
        ),
        shown_first=True,
    ),
    TableLayout(
        Name("descendants", "Descendants", "Descendants"),
        (*_OBJECTIVE, *(replace(trait, required=False) for trait in _TRAITS)),
    ),
    TableLayout(
        Name("secrets", "Secrets|Objectifs secrets", "Secrets|Secret objectives"), _OBJECTIVE
    ),
    TableLayout(
        Name("reminders", "Aide-mémoire|Rappels|Mémos", "Reminders"),
        (
            column("front", "Recto", "Front", PROSE, required=True, leading=True),
            column("back", "Verso", "Back", PROSE, required=True),
            column("tip", "Astuce|Conseil", "Tip", PROSE),
        ),
    ),
)


def assemble(assembly: Assembly) -> Values:
    for table, least in _FEWEST.items():
        assembly.require_rows(table, least)
    assembly.number(*_FEWEST)
    if (cards := sum(len(assembly[table]) for table in _FEWEST)) > _MOST_CARDS:
        assembly.fault(
            assembly.tables["ancestors"].place, "wama.too_many", count=cards, most=_MOST_CARDS
        )
    assembly.require_unique("colour", "families")
    known = {None, *(row.get("colour") for row in assembly["families"])}
    if all(row.get("colour") for row in assembly["families"]):
        for row in (*assembly["ancestors"], *assembly["descendants"]):
            if row.get("colour") not in known:
                known.add(row.get("colour"))
                colour = colours(Colour).name(row.get("colour"))
                assembly.fault(row.at("colour"), "wama.no_family", colour=colour)
    for card in (*assembly.values("descendants"), *assembly.values("secrets")):
        card["objective"] = {
            "text": card.get("text"),
            "points": card.get("reward"),
            "needs": card.get("goal"),
            "within": card.get("within", "tree"),
        }
    return {table.key: assembly.values(table.key) for table in TABLES}


def take_apart(edition: Edition) -> dict[str, list[Values]]:
    return {
        "families": [filled(family) for family in edition.families],
        "ancestors": [filled(card) for card in edition.ancestors],
        "descendants": [_row(card, points=card.points or None) for card in edition.descendants],
        "secrets": [_row(card) for card in edition.secrets],
        "reminders": [filled(card) for card in edition.reminders],
    }


def _row(card: Descendant | Secret, **more: object) -> Values:
    aim = card.objective
    return filled(card, text=aim.text, goal=aim.needs, within=aim.within, reward=aim.points, **more)


LAYOUT = layout_of(Edition, TABLES, assemble, take_apart, __file__)
