"""What a box lets people choose before it is printed: which families, how many decks."""

import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from tablee_printables.press.unprintable import Unprintable


class Pick(Struct, frozen=True):
    value: str
    #: The edition's own words for it. Without any, the message `print.choice.<name>_<value>`.
    label: str = ""
    #: Picks of a group are listed together, and the group's name stands for them all.
    group: str = ""
    picture: str = ""


class BoxChoice(Struct, frozen=True):
    #: What `--choose` calls it, an argument of the box's `parts`, and under `print.choice`.
    name: str
    picks: tuple[Pick, ...]
    #: Any number of picks, and all by default. Otherwise exactly one, and the first by default.
    several: bool = False

    def named(self, typed: str) -> list[Pick]:
        """The picks that this names by value, label or group. Commas part several names."""
        wanted = _folded(typed)
        if not wanted:
            return []
        found = [pick for pick in self.picks if wanted == _folded(pick.value)] or [
            pick for pick in self.picks if wanted in (_folded(pick.label), _folded(pick.group))
        ]
        if not found and "," not in typed:
            known = ", ".join(f"{p.value} ({p.label})" if p.label else p.value for p in self.picks)
            raise Unprintable("print_pick", choice=self.name, typed=typed[:40], known=known)
        return found or [pick for name in typed.split(",") for pick in self.named(name)]


def settle(choices: Sequence[BoxChoice], asked: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """The values of each choice, in the box's order, given texts such as `families=1,4`."""
    by_name = {choice.name: choice for choice in choices}
    picked: dict[str, set[Pick]] = {}
    for name, _, typed in (text.partition("=") for text in asked):
        if (choice := by_name.get(_folded(name))) is None:
            code = "print_choice" if choices else "print_no_choice"
            raise Unprintable(code, name=name[:40], known=", ".join(by_name))
        picked.setdefault(choice.name, set()).update(choice.named(typed))
    return {choice.name: _values(choice, picked.get(choice.name)) for choice in choices}


def _values(choice: BoxChoice, picked: set[Pick] | None) -> tuple[str, ...]:
    if picked is None:
        picked = set(choice.picks if choice.several else choice.picks[:1])
    if not picked or (len(picked) > 1 and not choice.several):
        code = "print_pick_some" if choice.several else "print_pick_one"
        raise Unprintable(code, choice=choice.name)
    return tuple(pick.value for pick in choice.picks if pick in picked)


def _folded(text: str) -> str:
    """Without the case, accents and spacing that nobody types with care."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
