"""The score pad: it keeps the points of any game, and does the sums of a few."""

from tablee_projections.scorepad.state import Pad
from tablee_server.engine.command import Rulebook
from tablee_server.engine.definition import GameDefinition, commands_in
from tablee_server.games.scorepad.rules import setup
from tablee_server.games.scorepad.rules.candidates import candidates
from tablee_server.games.scorepad.rules.writing import end_if_over

_RULEBOOK = Rulebook(
    name="scorepad",
    revision=1,
    players=setup.PLAYERS,
    options=setup.Options,
    state=Pad,
    commands=commands_in(f"{__name__}.rules"),
    candidates=candidates,
    leaders=lambda pad: pad.leaders,
    lobby_view=lambda seats: {"totals": [0] * (max(seats, default=-1) + 1)},
    reconsider=end_if_over,
    is_decided=lambda pad: pad.is_over,
    sees=lambda options: "scores",
    contest=setup.contest,
    facts=setup.facts,
)

GAME = GameDefinition(
    rulebook=_RULEBOOK,
    templates="tablee_templates.scorepad",
    rank=1,
    simulator=f"{__name__}.simulator:SIMULATOR",
    has_demo=False,
    routes=f"{__name__}.routes:routes",
    settings=f"{__name__}.sheets:SETTINGS",
)
