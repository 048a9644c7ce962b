"""Each game's part in the conformance suite."""


def bank_components(bank):
    accounts = {f"seat:{seat}" for seat in bank.playing} | {"bank", "pot"}
    assert all({asked.source, asked.target} <= accounts for asked in bank.requests)


#: Checks that a game's cards and pieces add up.
COMPONENTS = {"bank": bank_components}

#: Events that only corrections, or cards that we do not know, can produce.
NOT_IN_HONEST_PLAY = set()
