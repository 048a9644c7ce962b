"""Absence in 7 familles, and comings and goings at any moment of either game."""

from random import Random

import pytest

from tablee_events.familles.edition import FAMILY_SIZE
from tests.support.rules import HOST, Bench


def test_in_7_familles_the_absent_keep_their_families_and_their_hand_goes_into_the_pile():
    table = Bench("familles", 4, hand=7)
    table.do(HOST, "start")
    table.do(1, "lay", family=table.state.unlaid[0])
    pile = table.state.pile
    table.do(0, "ask", target=1, card=table.state.cards_of(table.state.unlaid[0])[0])
    table.do(HOST, "mark", seat=1, absent=True)
    assert (table.state.hands[1], table.state.pile, table.state.scores[1]) == (0, pile + 1, 1)
    assert [offer["target"] for offer in table.offered(0, "ask")] == [2, 3]
    table.do(HOST, "skip")
    assert table.state.turn == 2
    table.do(HOST, "mark", seat=1, absent=False)
    for _ in range(3):
        table.do(HOST, "skip")
    assert (table.state.turn, table.state.hands[1]) == (1, 1)


@pytest.mark.parametrize("game", ["monovide", "familles"])
def test_whoever_comes_and_goes_and_whenever_the_table_can_go_on_without_them(game):
    for seed in range(4):
        table, random = Bench(game, 4), Random(seed)
        table.do(HOST, "assign_device", device="tablet", role="shared")
        table.do(HOST, "start")
        for _ in range(60):
            if table.finished:
                break
            if random.random() < 0.3:
                table.do(HOST, "mark", seat=random.randrange(4), absent=random.random() < 0.4)
            else:
                offers = [offer for offer in table.offers("tablet") if "prompt" in offer]
                table.send("tablet", random.choice(offers))
            state, absent = table.state, set(table.table.roster.absent)
            if not table.finished and len(set(state.playing) - absent) > 1:
                assert not {state.turn, state.prompt.seat} & absent
            if game == "familles":
                assert sum(state.hands.values()) + state.pile == FAMILY_SIZE * len(state.unlaid)
