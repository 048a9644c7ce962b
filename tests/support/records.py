"""Records to read, and records forged as a stranger would, from the documented recipe."""

import hashlib
import json
from functools import cache

import rfc8785

from tablee_events.record import read_record, write_record
from tablee_projections.table import Table
from tablee_server.records.audit.checks import examine
from tablee_server.records.audit.report import findings_json
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_server.simulation.table import SimulatedTable

#: Every kind of table: each game, and the card games again with only their scores logged.
TABLES = [
    *RULEBOOKS,
    *(f"{game} scores" for game, rules in RULEBOOKS.items() if hasattr(rules.options, "log")),
]


def simulated(kind, watch=None):
    game, _, log = kind.partition(" ")
    options = ({"log": log} if log else {}) | ({"steps": 3} if game == "rummy" else {})
    return play(game, 3, "audit", watch, options=options)


honest = cache(simulated)


@cache
def short(kind, events=70):
    """The first moves of a game, which the host then undoes in part and ends."""
    whole = honest(kind)
    sim = SimulatedTable(whole.rulebook, "short")
    stop = max(entry.version for entry in whole.entries[:events] if entry.cause)
    sim.entries = whole.entries[: stop - 1]
    sim.table = Table().replaying(sim.entries)
    sim.now = sim.entries[-1].time
    sim.host("undo")
    sim.host("end")
    return sim


def record_of(sim):
    return write_record(sim.entries)


def events_of(sim):
    return [json.loads(entry.line) for entry in sim.entries]


def resealed(events):
    """A record of these events, numbered again and under a rebuilt chain."""
    lines, previous = [], ""
    for version, event in enumerate(events, 1):
        event = {name: value for name, value in event.items() if name != "hash"}
        event["version"] = version
        previous = hashlib.sha256(previous.encode() + rfc8785.dumps(event)).hexdigest()
        lines.append(rfc8785.dumps(event | {"hash": previous}))
    header = json.dumps({"format": 1, "events": len(lines), "hash": previous}).encode()
    return b"\n".join([header, *lines, b""])


def findings(record):
    found = json.loads(findings_json(examine(read_record(record)), "en"))["findings"]
    return [finding | {"text": finding["text"].replace("\u00a0", " ")} for finding in found]


class AtOnce:
    """Stands in for a queue of workers, where a test is not about processes."""

    length = 0

    def run(self, function, *arguments, key=None):
        return function(*arguments)

    def forget(self):
        pass


def without_workers(site):
    site.space.jobs["work"] = site.space.jobs["audit"] = AtOnce()
    return site


def owner_of(site):
    """The owner's browser."""
    browser = site.browser()
    browser.get("/", query_string={"key": site.space.credentials.owner_key})
    return browser
