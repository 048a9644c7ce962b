import os
from collections import Counter

from tablee_events.rummy.cards import DECK

EVENT_MODULES = ("rummy.events",)
NOT_IN_HONEST_PLAY = {
    "rummy.halted",
    "rummy.hand_corrected",
    "rummy.meld_corrected",
    "rummy.piles_corrected",
    "rummy.sheet_mended",
}
# The whole board takes hundreds of turns, so only the long run plays it in a full log.
_SHORT = {} if "TABLEE_GAMES" in os.environ else {"steps": 3}
VARIANTS = ({"log": "full"} | _SHORT, {"log": "scores"})


def components(sim):
    state, cards = sim.state, sim.state.open_round
    assert set(state.steps) == set(state.turns.order)
    assert all(1 <= step <= len(state.board) for step in state.steps.values())
    assert (cards is None) == (len(state.playing) < 2)
    if cards is None or state.options.log == "scores":
        return
    melds = [spread.meld for spread in cards.melds.values()]
    on_table = cards.stock + len(cards.discards) + sum(len(meld.cards) for meld in melds)
    assert on_table + sum(cards.hands.values()) == 54 * cards.decks
    assert min(cards.hands.values()) > 0
    assert state.turn in cards.hands
    assert all(count <= DECK[card] * cards.decks for card, count in Counter(cards.seen).items())
    if (real := sim.cardboard) and cards.begun:
        assert cards.hands == {seat: len(hand) for seat, hand in real.hands.items()}
        assert (cards.stock, melds, list(cards.laid)) == (len(real.stock), real.melds, real.laid)
        assert all(a in (None, b) for a, b in zip(cards.discards, real.discards, strict=True))
        assert all(
            seen.count(card) <= real.hands[seat].count(card)
            for seat, seen in cards.known.items()
            for card in seen
        )
