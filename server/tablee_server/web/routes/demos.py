"""Demos: a simulated game of each kind, stored for anyone to watch."""

from flask import Blueprint, redirect
from werkzeug.wrappers import Response

from tablee_server.simulation.runner import SIMULATORS, demo
from tablee_server.web import identity
from tablee_server.web.identity import space

routes = Blueprint("demos", __name__)


@routes.get("/demo/<game>")
def watch(game: str) -> Response:
    """A game's demo is always the same one, so it is played once and stored once."""
    identity.access().require_may_open()
    SIMULATORS.asked_for(game)
    entries = space().jobs["demo"].run(demo, game)
    return redirect(f"/t/{space().archive.add_record(entries, 'demo')}/replay#play", 303)
