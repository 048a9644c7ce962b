"""The games that one viewer knows of, and the people who played them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec import Struct

from tablee_projections.regulars.results import Part, Result, player_id


class Counted(NamedTuple):
    """A result, once the owner's decisions have said who played it."""

    result: Result
    #: Equal for two games that share a tally.
    contest: str
    players: dict[str, Part]


class Regular(Struct, frozen=True):
    player: str
    name: str
    games: int
    wins: int


class Form(Struct, frozen=True):
    """How one person has done over some games."""

    games: int
    wins: int
    #: The wins in a row up to the latest game, and the most that there ever were.
    streak: int
    longest_streak: int

    @classmethod
    def of(cls, player: str, games: Iterable[Counted]) -> "Form":
        wins = [game.players[player].won for game in games]
        runs = (sum(run) for _, run in groupby(wins))
        return cls(len(wins), sum(wins), sum(takewhile(bool, wins)), max(runs, default=0))


class Performance(Struct, frozen=True):
    """How one person has done at one game or title."""

    game: str
    title: str
    form: Form
    best: int | None


class Circle:
    def __init__(self, games: Sequence[Counted]) -> None:
        #: The latest comes first, here and in every list below.
        self.games = games
        # A lobby asks for these at each push.
        self.spellings, self.form = cache(self._spellings), cache(self._form)

    @cached_property
    def by_player(self) -> dict[str, list[Counted]]:
        found: dict[str, list[Counted]] = {}
        for game in self.games:
            for player in game.players:
                found.setdefault(player, []).append(game)
        return found

    def _spellings(self, player: str) -> list[str]:
        """The one to show comes first: not merged, with a capital, and the commonest."""
        names = Counter(game.players[player].name for game in reversed(self.by_player[player]))
        return sorted(
            names, key=lambda name: (player_id(name) != player, name.islower(), -names[name])
        )

    def regular(self, player: str) -> Regular:
        form = Form.of(player, self.by_player[player])
        return Regular(player, self.spellings(player)[0], form.games, form.wins)

    def regulars(self) -> list[Regular]:
        everyone = map(self.regular, self.by_player)
        return sorted(everyone, key=lambda one: (-one.wins, one.games, one.name))

    def _form(self, player: str, contest: str) -> Form:
        games = self.by_player.get(player, ())
        return Form.of(player, (game for game in games if game.contest == contest))

    def has_played_on(self, player: str, device: str | None) -> bool:
        games = self.by_player.get(player, ())
        return device is not None and any(g.players[player].device == device for g in games)

    def titles(self, game: str | None = None) -> list[str]:
        """With `game`, only those that a host has given to one of its tables."""
        titles: dict[str, str] = {}
        for result, contest, _ in self.games:
            suits = game is None or (game == result.game and not result.titled_by_options)
            if result.title and suits:
                titles.setdefault(contest, result.title)
        return list(titles.values())

    def performances(self, player: str) -> list[Performance]:
        """The most played comes first."""
        contests: dict[str, list[Counted]] = {}
        for game in self.by_player[player]:
            contests.setdefault(game.contest, []).append(game)
        performances = (_performance(player, games) for games in contests.values())
        return sorted(performances, key=lambda one: -one.form.games)


def _performance(player: str, games: list[Counted]) -> Performance:
    """The latest table says which way the game is won. Those won the other way give no best."""
    told = (game.result for game in games if game.result.lowest_wins is not None)
    model = min(told, key=lambda result: not result.game, default=games[0].result)
    scores = [
        score
        for result, _, players in games
        if (score := players[player].score) is not None
        and (not result.game or result.lowest_wins == model.lowest_wins)
    ]
    best = (min if model.lowest_wins else max)(scores, default=None)
    return Performance(model.game, model.title, Form.of(player, games), best)
