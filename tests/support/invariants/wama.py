from tests.support.wama import assert_secrets_kept

EVENT_MODULES = ("wama.events",)
# The pile of 90 cards outlasts honest games: tests/games/wama runs a smaller one out.
NOT_IN_HONEST_PLAY = {
    "wama.bonus_moved",
    "wama.hand_corrected",
    "wama.passed",
    "wama.went_on",
    "wama.slot_emptied",
}
VARIANTS = ({"log": "full"}, {"log": "scores"}, {"log": "scores", "cards": "box"})


def components(sim):
    state, real = sim.state, sim.cardboard
    laid = [card for tree in state.trees.values() for card in tree.values()]
    shown = [card for card in state.face_up.values() if card]
    assert len({*laid, *shown}) == len(laid) + len(shown)
    for seat, tree in state.trees.items():
        assert all(p in state.tree(seat).opened_by(p // 2) for p in tree if p > 1)
        assert state.hands[seat] >= 0
    if not state.options.follows:
        return
    assert_secrets_kept(sim.table)
    if real:
        assert (state.pile, set(state.face_up)) == (len(real.pile), set(real.face_up))
        assert all(
            card in (None, real.face_up[slot].number) for slot, card in state.face_up.items()
        )
        for seat, player in enumerate(real.players):
            assert state.hands[seat] == len(player.hand)
            assert not state.trees[seat] or state.tree(seat) == player.tree
            assert all(seat in state.holders.get(card.number, [seat]) for card in player.hand)
