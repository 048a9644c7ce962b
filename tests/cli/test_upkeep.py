"""The laptop stays awake while a game is under way, and no longer."""

from datetime import UTC, datetime

import gevent
import wakepy

from tablee_server.cli import upkeep


def test_sleep_is_held_off_from_the_lobby_to_a_pause_or_the_end(site, monkeypatch):
    def is_awake():
        for _ in range(3):
            gevent.sleep(0.002)
        return wakepy.modecount() == 1

    monkeypatch.setattr(upkeep, "AWAKE_LOOK_SECONDS", 0.001)
    chore = gevent.spawn(upkeep.stay_awake_for_games, site.server)
    try:
        seen = [is_awake()]
        table = site.api.open(start=False)
        seen.append(is_awake())
        for command in ("start", "pause", "resume", "end"):
            table.do(table.host, command)
            site.space.catalogue.listings()
            seen.append(is_awake())
    finally:
        chore.kill()
    assert seen == [False, True, True, False, True, False]


def test_a_game_that_was_walked_away_from_lets_the_laptop_sleep(site):
    site.api.open()
    now = datetime.now(UTC)
    assert upkeep.is_game_under_way(site.space, now + upkeep.LONGEST_SILENCE / 2)
    assert not upkeep.is_game_under_way(site.space, now + upkeep.LONGEST_SILENCE)
