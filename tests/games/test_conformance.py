"""What must hold for every game at every player count.

`TABLEE_GAMES=200` makes it the long run: that many games for each player count and each set of
options. `-k "honest and rummy and scores"` picks some of them.
"""

import os
from dataclasses import replace
from itertools import islice
from random import Random

import msgspec
import pytest

from tablee_events.chain import Actor
from tablee_events.event import Started
from tablee_events.record import read_record, write_record
from tablee_projections.history import tell
from tablee_projections.moves import with_hindsight
from tablee_projections.table import Table
from tablee_server.engine.referee import judge, offers
from tablee_server.records.verify import sound_table
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import play
from tablee_server.views.translators import translator_for
from tablee_templates.messages import LANGUAGES
from tests.support.invariants import invariants_of
from tests.support.simulated import variant, varied_games

GAMES_EACH = int(os.environ.get("TABLEE_GAMES", 1))
HOUSEKEEPING = {"undo", "redo", "pause", "resume", "end", "retire", "skip"}


class Inspector:
    """Looks at a simulated table after each command. An honest move refused would raise."""

    def __init__(self, seed=0):
        self.total = None
        self.random = Random(seed)

    def __call__(self, sim):
        if sim.table.status != "playing":
            return
        invariants_of(sim.table.game).components(sim)
        self.money_adds_up(sim.state.ledger)
        self.someone_can_act(sim)
        self.an_offer_is_accepted(sim)

    def someone_can_act(self, sim):
        offered = offers(sim.rulebook, sim.table, sim.table.roster.actor("host"))
        assert any(one.__struct_config__.tag not in HOUSEKEEPING for one in offered)

    def an_offer_is_accepted(self, sim):
        table, rulebook, random = sim.table, sim.rulebook, self.random
        actor = table.roster.actor(random.choice(["host", *(s.device for s in table.roster.seats)]))

        def shuffled(game, seats):
            candidates = list(rulebook.candidates(game, seats))
            random.shuffle(candidates)
            return candidates

        # The first offer among shuffled candidates is a fair draw, and spares checking the rest.
        # Undo, pause and end come after the game's own, so they need the whole list now and then.
        offered = offers(replace(rulebook, candidates=shuffled), table, actor)
        if pool := list(islice(offered, None if random.random() < 0.1 else 1)):
            action = msgspec.to_builtins(random.choice(pool))
            entries, _ = judge(rulebook, table, actor, action, random.randrange, sim.now)
            assert entries

    def money_adds_up(self, ledger):
        if ledger:
            self.total = sum(ledger.balances.values()) if self.total is None else self.total
            assert (sum(ledger.balances.values()), ledger.overdrawn) == (self.total, [])


def _tables():
    for game, rulebook in RULEBOOKS.items():
        for options in invariants_of(game).VARIANTS:
            named = [f"{k}_{len(v) if isinstance(v, list) else v}" for k, v in options.items()]
            for players in rulebook.players:
                yield pytest.param(
                    game, players, options, id="-".join([game, *named, f"{players}p"])
                )


@pytest.mark.parametrize(("game", "players", "options"), list(_tables()))
def test_an_honest_table_plays_to_the_end_and_replays_to_the_same_state(game, players, options):
    for number in range(1, GAMES_EACH + 1):
        sim = play(game, players, f"1/{number}", Inspector(number), options=options)
        assert sim.finished, f"game {number}"
        assert sound_table(read_record(write_record(sim.entries))) == sim.table
        assert list(RULEBOOKS[game].findings(with_hindsight(sim.entries))) == []


@pytest.mark.parametrize("game", RULEBOOKS)
def test_simulated_games_produce_every_event_of_the_game_and_each_can_be_told(game):
    for sim in varied_games(game):
        for language in LANGUAGES:
            say = translator_for(language, sim.table)
            for move in with_hindsight(sim.entries):
                assert all(say(p.key, **p.values) for p in tell(move, sim.state).phrases)


@pytest.mark.parametrize("game", RULEBOOKS)
def test_any_offered_move_keeps_the_game_sound_and_undo_puts_it_back(game):
    """Players who tap at random go where sensible ones never do."""
    for seed in range(max(4, GAMES_EACH // 4)):
        random, inspect = Random(seed), Inspector(seed)
        count = random.choice(RULEBOOKS[game].players[1:])
        sim = play(game, count, f"monkey/{seed}", options=variant(game, seed))
        moves = with_hindsight(sim.entries)
        started = next(n for n, move in enumerate(moves) if isinstance(move.events[0], Started))
        del sim.entries[random.choice(moves[max(started, len(moves) // 3) : -1]).end :]
        # From here on, nobody minds what the real cards are.
        sim.table, sim.cardboard = Table().replaying(sim.entries), None
        for _ in range(150):
            actions = [
                action
                for action in sim.offers("host")
                if action["type"] not in ("undo", "pause", "end")
                and (action["type"] not in HOUSEKEEPING or random.random() < 0.1)
            ]
            if not actions or not sim.state.playing:
                break
            before = sim.state
            sim.send("host", random.choice(actions))
            # A move that begins with an undo of its own leads, once undone, further back.
            if random.random() < 0.2 and not sim.table.moves[-1].undo:
                later = sim.state
                sim.host("undo")
                # An undone verdict leads to another question, and so to another state.
                if not sim.table.moves[-1].stands:
                    assert sim.state == before.remembering(later)
                    if random.random() < 0.5:
                        sim.host("redo")
                        assert sim.state.remembering(later) == later
            inspect(sim)
        assert sound_table(sim.entries) == sim.table


@pytest.mark.parametrize("game", RULEBOOKS)
def test_a_visitor_is_offered_nothing_and_the_same_seed_plays_the_same_game(game):
    first, second = (play(game, 4, "twice") for _ in range(2))
    assert first.table.hash == second.table.hash
    midway = Table().replaying(first.entries[: with_hindsight(first.entries)[9].end])
    assert list(offers(RULEBOOKS[game], midway, Actor("visitor"))) == []
