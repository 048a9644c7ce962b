"""What a server does for its machine while it runs: the daily backup, and keeping it awake."""

from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from typing import Final

import gevent
from wakepy import keep

from tablee_server.app.machine import Machine
from tablee_server.app.server import Server
from tablee_server.app.space import Space
from tablee_server.errors import Unavailable
from tablee_server.store.ids import origin_of

BACKUP_LOOK_SECONDS: Final = 60
AWAKE_LOOK_SECONDS: Final = 20
#: A game that was left without a pause must not keep a laptop awake all night.
LONGEST_SILENCE: Final = timedelta(minutes=30)


def back_up_daily(machine: Machine) -> None:
    """No move can be saved meanwhile, so it waits for a lull."""
    while True:
        if machine.server.eraser.in_a_lull():
            machine.back_up_daily()
        gevent.sleep(BACKUP_LOOK_SECONDS)


def stay_awake_for_games(server: Server) -> None:
    with ExitStack() as awake:
        held = False
        while True:
            gevent.sleep(AWAKE_LOOK_SECONDS)
            with suppress(Unavailable):
                now = datetime.now(UTC)
                if held != (held := any(is_game_under_way(one, now) for one in server.in_memory())):
                    awake.close()
                    if held:
                        awake.enter_context(keep.running(on_fail="pass"))


def is_game_under_way(space: Space, now: datetime) -> bool:
    return any(
        listing.status in ("lobby", "playing")
        and now - listing.updated < LONGEST_SILENCE
        and origin_of(table_id) == "played"
        for table_id, listing in space.catalogue.listings().items()
    )
