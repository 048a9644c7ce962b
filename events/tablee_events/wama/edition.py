"""What an edition of WAMA holds. Every card that is played has a number of its own."""

from base64 import b32encode
from functools import cached_property
from hashlib import sha256
from typing import Literal

from msgspec import Struct, json

from tablee_events.wama.places import Shape

Colour = Literal["red", "yellow", "green", "blue", "purple", "black"]
#: What an objective may ask for. A mixed card counts as either.
Side = Literal["woman", "man"]
Gender = Literal["woman", "man", "mixed"]


class Need(Struct, frozen=True):
    """One condition of an objective: so many of the cards that have all the traits given."""

    count: int
    bound: Literal["at_least", "at_most", "exactly"] = "at_least"
    #: The cards themselves, their different colours, or the most that share one colour.
    counting: Literal["cards", "colours", "same_colour"] = "cards"
    colour: Colour | None = None
    gender: Side | None = None
    shape: Shape | None = None
    level: int | None = None


class Objective(Struct, frozen=True):
    #: As printed on the card.
    text: str
    points: int
    needs: tuple[Need, ...]
    #: Where all the needs must be met together: anywhere, along one branch, or across one level.
    within: Literal["tree", "branch", "level"] = "tree"


class Family(Struct, frozen=True):
    colour: Colour
    name: str
    character: str = ""
    #: The symbol that goes with the colour, for those who can't tell colours apart.
    picture: str = ""


class Ancestor(Struct, frozen=True):
    """A branch card."""

    number: int
    name: str
    colour: Colour
    gender: Gender
    shape: Shape
    points: int
    epithet: str = ""
    picture: str = ""


class Descendant(Struct, frozen=True):
    number: int
    name: str
    objective: Objective
    picture: str = ""
    colour: Colour | None = None
    gender: Gender | None = None
    points: int = 0


class Secret(Struct, frozen=True):
    number: int
    name: str
    objective: Objective
    picture: str = ""


class Reminder(Struct, frozen=True):
    """A two-sided summary of the rules. Each line of a side is one point."""

    front: str
    back: str
    tip: str = ""


class Edition(Struct, frozen=True, dict=True):
    families: tuple[Family, ...]
    ancestors: tuple[Ancestor, ...]
    descendants: tuple[Descendant, ...]
    secrets: tuple[Secret, ...]
    reminders: tuple[Reminder, ...] = ()

    @cached_property
    def family(self) -> dict[Colour, Family]:
        return {family.colour: family for family in self.families}

    @cached_property
    def ancestor(self) -> dict[int, Ancestor]:
        return {card.number: card for card in self.ancestors}

    @cached_property
    def numbers(self) -> dict[Colour, list[int]]:
        """Those of each family's branch cards, in order."""
        return {
            colour: sorted(card.number for card in self.ancestors if card.colour == colour)
            for colour in self.family
        }

    @cached_property
    def descendant(self) -> dict[int, Descendant]:
        return {card.number: card for card in self.descendants}

    @cached_property
    def secret(self) -> dict[int, Secret]:
        return {card.number: card for card in self.secrets}

    @cached_property
    def code(self) -> str:
        """Four letters or digits that name the edition in its cards' QR codes.

        Only what scores goes into it, so changing a name or a picture leaves printed cards valid.
        """
        facts: dict[int, object] = {
            **{a.number: (a.colour, a.gender, a.shape, a.points) for a in self.ancestors},
            **{
                d.number: (d.colour, d.gender, d.points, _scoring(d.objective))
                for d in self.descendants
            },
            **{s.number: _scoring(s.objective) for s in self.secrets},
        }
        return b32encode(sha256(json.encode(sorted(facts.items()))).digest()).decode()[:4]


def _scoring(objective: Objective) -> object:
    """Field by field, so that a field added later does not change the codes already printed."""
    needs = [
        (n.count, n.bound, n.counting, n.colour, n.gender, n.shape, n.level)
        for n in objective.needs
    ]
    return objective.points, objective.within, needs
