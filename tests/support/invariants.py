"""Each game's part in the conformance suite."""


def bank_components(bank):
    accounts = {f"seat:{seat}" for seat in bank.playing} | {"bank", "pot"}
    assert all({asked.source, asked.target} <= accounts for asked in bank.requests)


def al_masjid_components(game):
    assert set(game.track.owners) <= set(game.edition.deed_at)
    assert set(game.track.owners.values()) <= set(game.turns.playing)
    assert all(0 <= square < 40 for square in game.track.pawns.values())
    assert all(len(set(pile.under)) == len(pile.under) <= 15 for pile in game.piles.values())
    for seat, builder in game.builders.items():
        assert 0 <= builder.bricks <= 3
        assert not builder.dome or (builder.bricks == 3 and builder.site is not None)
        if builder.site is not None:
            assert builder.support
            assert game.track.owners[builder.site] == seat
            assert game.in_complete_group(builder.site)


def monovide_components(game):
    assert set(game.track.owners) <= set(game.edition.title_at)
    assert set(game.track.owners.values()) | set(game.inferi) <= set(game.playing)
    for square, count in game.domus.items():
        assert square in game.track.owners
        assert (game.edition.title_at[square].kind, count in (1, 2)) == ("land", True)
    held = [card for cards in game.exit_cards.values() for card in cards]
    assert len(set(held)) == len(held)
    assert all(game.edition.card[card].effect == "exit_card" for card in held)
    assert all(game.exit_cards[seller] for seller in game.exit_offers)
    assert all(game.track.pawns[seat] == game.edition.square_of("inferi") for seat in game.inferi)
    assert all(game.worth(seat) == 0 for seat in game.turns.out)
    if game.debt:
        assert game.ledger.cash(game.debt.seat) < game.debt.amount <= game.worth(game.debt.seat)


#: Checks that a game's cards and pieces add up.
COMPONENTS = {
    "bank": bank_components,
    "al-masjid": al_masjid_components,
    "monovide": monovide_components,
}

#: Events that it takes the host to bring about: by a correction, a skip or a short limit.
NOT_IN_HONEST_PLAY = {
    "al-masjid.mosque_corrected",
    "monovide.domus_corrected",
    "monovide.last_round",
    "turn.skipped",
}

#: The modules of `tablee_events` that hold each game's events.
EVENT_MODULES = {
    "bank": ("bank", "money"),
    "al-masjid": ("al_masjid.events", "board", "money"),
    "monovide": ("monovide.events", "board", "money"),
}
