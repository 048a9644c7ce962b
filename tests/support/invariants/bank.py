EVENT_MODULES = ("bank", "money")
NOT_IN_HONEST_PLAY = set()
VARIANTS = ({},)


def components(sim):
    bank = sim.state
    accounts = {f"seat:{seat}" for seat in bank.playing} | {"bank", "pot"}
    assert all({asked.source, asked.target} <= accounts for asked in bank.requests)
