"""Nim: take matches from one row, and try to take the last."""

from tablee_nim import rules
from tablee_nim.state import Nim
from tablee_server.sdk import GameDefinition, Rulebook

GAME = GameDefinition(
    rulebook=Rulebook(
        name="nim",
        revision=1,
        players=range(2, 5),
        options=rules.Options,
        state=Nim,
        commands=(rules.StartNim, rules.Take),
        candidates=rules.candidates,
        leaders=lambda state: (),  # Nobody leads until the last match is taken.
    ),
    templates="tablee_nim",
    simulator="tablee_nim.simulator:SIMULATOR",
)
