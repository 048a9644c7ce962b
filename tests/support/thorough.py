"""CI has twenty minutes, so the longest sweeps cover one game there, and the others on request."""

import pytest

from tablee_server.registry import RULEBOOKS

GAMES = [
    pytest.param(game, marks=() if game == "bank" else pytest.mark.thorough) for game in RULEBOOKS
]
