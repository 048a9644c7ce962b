"""An objective's `goal` cell, such as `2 red women + 1 man at level 4`, in English or French.

Needs are joined by `+`, a comma or "and". Each is a number and, in any order, a few known words.
"""

import re
import unicodedata
from typing import Any, Final

from tablee_events.wama.edition import Need
from tablee_events.wama.places import LEVELS, PLACES
from tablee_printables.editions.cells import Fault

#: For each field of a need, its values and the words for them, without accents.
_WORDS: Final[dict[str, dict[str, str]]] = {
    "bound": {
        "at_least": "at least|au moins|minimum|min",
        "at_most": "at most|au plus|maximum|max",
        "exactly": "exactly|exactement",
    },
    "colour": {
        "red": "red|rouges?",
        "yellow": "yellow|jaunes?",
        "green": "green|verte?s?",
        "blue": "blue|bleue?s?",
        "purple": "purple|violets?|violettes?",
        "black": "black|noire?s?",
    },
    "shape": {
        "double": "double|doubles",
        "single": "single|singles|uniques?|simples?",
        "closing": "closing|fermetures?",
    },
    "gender": {"woman": "women|woman|femmes?", "man": "men|man|hommes?"},
    "counting": {
        "same_colour": "same colour|same color|memes? couleurs?",
        "colours": "colours|colour|colors?|couleurs?",
    },
}
_LEVEL: Final = r"(?:level|palier) ([0-9]{1,3})"
_NONE: Final = "no|aucune?"
_FILLERS: Final = "cards?|cartes?|branch|branches?|differente?s?|at|of|on|the|a|au|de|la"
_JOINTS: Final = re.compile(r"[+,]|\s(?:and|et)\s", re.IGNORECASE)
#: How each value is written, for one and for several, where that is not the value itself.
_WRITTEN: Final = {
    "en": {
        "at_most": "at most", "woman": "woman|women", "man": "man|men", "cards": "card|cards",
        "colours": "colour|colours", "same_colour": "of the same colour", "level": "at level",
    },
    "fr": {
        "at_most": "au plus", "exactly": "exactement", "level": "au palier",
        "woman": "femme|femmes", "man": "homme|hommes", "cards": "carte|cartes",
        "colours": "couleur|couleurs", "same_colour": "de la même couleur",
        "double": "double|doubles", "single": "unique|uniques", "closing": "de fermeture",
        "red": "rouge|rouges", "yellow": "jaune|jaunes", "green": "verte|vertes",
        "blue": "bleue|bleues", "purple": "violette|violettes", "black": "noire|noires",
        "green men": "vert|verts", "blue men": "bleu|bleus",
        "purple men": "violet|violets", "black men": "noir|noirs",
    },
}  # fmt: skip


def read_goal(cell: str) -> tuple[Need, ...]:
    return tuple(_read_need(part.strip()) for part in _JOINTS.split(cell))


def write_goal(needs: tuple[Need, ...], language: str = "en") -> str:
    return " + ".join(_write_need(need, language) for need in needs)


def _read_need(text: str) -> Need:
    bare = unicodedata.normalize("NFKD", text.casefold())
    rest = " ".join("".join(c for c in bare if not unicodedata.combining(c)).split())

    def take(pattern: str) -> list[str]:
        nonlocal rest
        whole = re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
        found, rest = whole.findall(rest), whole.sub("", rest)
        return found

    found: dict[str, list[Any]] = {"level": [int(level) for level in take(_LEVEL)]}
    for field, values in _WORDS.items():
        found[field] = [value for value, words in values.items() if take(words)]
    counts = [int(count) for count in take("[0-9]{1,3}")] + [0 for _ in take(_NONE)]
    take(_FILLERS)
    if rest.strip():
        raise Fault("goal_word", text=rest.split()[0])
    # A number alone, as at the end of "1 red at level 3 and 4", does not say what it counts.
    if len(counts) != 1 or counts[0] > len(PLACES) or text.isdigit():
        raise Fault("goal_count", text=text)
    if any(len(values) > 1 for values in found.values()):
        raise Fault("goal_twice", text=text)
    if any(not 1 <= level <= LEVELS for level in found["level"]):
        raise Fault("goal_level", text=text)
    if counts == [0]:
        # Nobody who writes "0 red" means "0 or more".
        found["bound"] = ["at_most"]
    return Need(counts[0], **{field: values[0] for field, values in found.items() if values})


def _write_need(need: Need, language: str) -> str:
    def word(value: str | None) -> str:
        forms = _WRITTEN[language].get(value or "", value or "").split("|")
        return forms[-1] if need.count > 1 else forms[0]

    noun = word(need.gender or ("cards" if need.counting != "colours" else None))
    colour = word(need.colour)
    if need.gender == "man" and f"{need.colour} men" in _WRITTEN[language]:
        colour = word(f"{need.colour} men")
    traits = [colour, word(need.shape)]
    words = [
        word(need.bound if need.count and need.bound != "at_least" else None),
        str(need.count),
        word("colours" if need.counting == "colours" else None),
        *([noun, *traits] if language == "fr" else [*traits, noun]),
        word("same_colour" if need.counting == "same_colour" else None),
        f"{word('level')} {need.level}" if need.level else "",
    ]
    return " ".join(filter(None, words))
