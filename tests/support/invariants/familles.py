EVENT_MODULES = ("familles.events",)
NOT_IN_HONEST_PLAY = {
    "familles.counts_corrected",
    "familles.family_corrected",
    "familles.family_reordered",
    "familles.hand_returned",
}
VARIANTS = (
    {"log": "full"},
    {"log": "scores"},
    {"ask_again": False, "hand": 5, "families": list(range(1, 7))},
)


def components(sim):
    state = sim.state
    assert sorted([*state.unlaid, *(laid.family for laid in state.laid)]) == sorted(
        state.options.families
    )
    if not state.logs_all:
        return
    assert min(state.pile, *state.hands.values()) >= 0
    assert state.pile + sum(state.hands.values()) == 6 * len(state.unlaid)
    assert not any(state.hands[seat] for seat in (*state.out, *state.turns.out))
    if real := sim.cardboard:
        real.follow(sim)
        assert {seat: len(hand) for seat, hand in real.hands.items()} == state.hands
        assert len(real.pile) == state.pile
        for card, seat in state.seen.places.items():
            assert card in real.hands[seat] or state.edition.family_of[card].number in state.owners
