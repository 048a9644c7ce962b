"""The table of Frustration Rummy: the steps of its board."""

import re
from dataclasses import dataclass
from typing import Final

from tablee_events.rummy.edition import LARGEST_STEP, MOST_STEPS, SMALLEST, Edition
from tablee_printables.editions.assembly import Assembly, Values
from tablee_printables.editions.cells import Fault, Kind, Whole
from tablee_printables.editions.columns import filled
from tablee_printables.editions.layout import TableLayout, column
from tablee_printables.editions.reading import layout_of
from tablee_printables.spreadsheets.names import Name


@dataclass(frozen=True)
class Sizes:
    """The size of each meld, as in `3+3+4`."""

    least: int
    kind: Kind = "text"

    def read(self, text: str) -> tuple[int, ...]:
        sizes = re.split(r"\s*(?:[+,;.&]|et|and|\s)\s*", re.sub(r"[.,]0+$", "", text[:100]))
        if not all(size.isdecimal() for size in sizes):
            raise Fault("not_sizes", text=text)
        if sizes == ["0"]:
            return ()
        if min(map(int, sizes)) < self.least:
            raise Fault("meld_too_small", text=text, least=self.least)
        return tuple(map(int, sizes))

    def write(self, value: tuple[int, ...], language: str | None) -> str | int:
        return value[0] if len(value) == 1 else "+".join(map(str, value))


_SETS, _RUNS = Sizes(SMALLEST["set"]), Sizes(SMALLEST["run"])
TABLES: Final = (
    TableLayout(
        Name("steps", "Étapes|Étape|Plateau|Contrats", "Steps|Board"),
        (
            column("number", "Étape|Numéro|N°|No|#|Case", "Step|Number", Whole(1, MOST_STEPS)),
            column("sets", "Séries|Série|Groupes|Brelans", "Sets|Set", _SETS, leading=True),
            column("runs", "Suites|Suite|Séquences", "Runs|Run", _RUNS, leading=True),
        ),
        ordered=True,
        face="step",
    ),
)


def assemble(assembly: Assembly) -> Values:
    assembly.require_rows("steps", 1, MOST_STEPS)
    assembly.number("steps")
    steps = sorted(assembly["steps"], key=lambda step: step.get("number") or 0)
    for step in steps:
        size = sum(step.get("sets") or ()) + sum(step.get("runs") or ())
        if size > LARGEST_STEP:
            assembly.fault(step.place, "steps.too_large", count=size, most=LARGEST_STEP)
        elif not size and not step.faulty & {"sets", "runs"}:
            assembly.fault(step.at("sets"), "steps.empty")
        if (step.get("number") or 0) > len(steps):
            assembly.fault(step.at("number"), "steps.gap", count=len(steps))
    return {"steps": [step.values for step in steps]}


def take_apart(edition: Edition) -> dict[str, list[Values]]:
    return {"steps": [filled(s, sets=s.sets or None, runs=s.runs or None) for s in edition.steps]}


LAYOUT = layout_of(Edition, TABLES, assemble, take_apart, __file__)
