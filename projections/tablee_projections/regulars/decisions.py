"""What the owner has said about the regulars, which no table's events hold."""

from collections.abc import Iterable
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablee_projections.regulars.results import Part, Result, player_id

V = TypeVar("V")


class Decisions(Struct, frozen=True):
    """A document and not events, since a name must be erasable."""

    #: The id of a spelling, and that of the person whom it stands for.
    merges: dict[str, str] = {}
    #: By game and seat, the name that it counts for instead of the one that was typed.
    moves: dict[str, dict[int, str]] = {}
    paper_games: dict[str, Result] = {}

    def player(self, name: str) -> str:
        spelling = player_id(name)
        return self.merges.get(spelling, spelling)

    def name_at(self, game: str, seat: int, typed: str) -> str:
        return self.moves.get(game, {}).get(seat, typed)

    def applied_to(self, result: Result) -> Result:
        if result.id not in self.moves:
            return result
        parts = (replace(p, name=self.name_at(result.id, p.seat, p.name)) for p in result.parts)
        return replace(result, parts=tuple(parts))

    def players_of(self, result: Result) -> dict[str, Part]:
        """Two seats that have become one person count once, and as a win if either won."""
        players: dict[str, Part] = {}
        for part in result.parts:
            if (player := self.player(part.name)) not in players or part.won:
                players[player] = part
        return players

    def merging(self, player: str, into: str) -> Self:
        into = self.merges.get(into, into)
        merges = {one: into if to == player else to for one, to in self.merges.items()}
        return replace(self, merges=_without(merges | {player: into}, into))

    def separating(self, spelling: str) -> Self:
        return replace(self, merges=_without(self.merges, spelling))

    def moving(self, game: str, seat: int, name: str) -> Self:
        return replace(self, moves=self.moves | {game: self.moves.get(game, {}) | {seat: name}})

    def without_moves(self, game: str) -> Self:
        return replace(self, moves=_without(self.moves, game))

    def adding(self, results: Iterable[Result]) -> Self:
        """A game that is here already stays as it is."""
        added = {result.id: replace(result, on_paper=True) for result in results}
        return replace(self, paper_games=added | self.paper_games)

    def joined_by(self, other: Self) -> Self:
        """Another owner's decisions too, wherever these have not decided."""
        people = {*self.merges, *self.merges.values()}
        merges = {
            one: self.merges.get(to, to) for one, to in other.merges.items() if one not in people
        }
        moves = {game: seats | self.moves.get(game, {}) for game, seats in other.moves.items()}
        joined = replace(self, merges=merges | self.merges, moves=self.moves | moves)
        return joined.adding(other.paper_games.values())

    def removing(self, game: str) -> Self:
        return replace(self.without_moves(game), paper_games=_without(self.paper_games, game))

    def without_parts_of(self, player: str) -> Self:
        """Moves are written into the paper games, so that no name stays behind one."""
        games = {}
        for result in map(self.applied_to, self.paper_games.values()):
            if parts := tuple(part for part in result.parts if self.player(part.name) != player):
                games[result.id] = replace(result, parts=parts)
        moves = {game: seats for game, seats in self.moves.items() if game not in self.paper_games}
        return replace(self, paper_games=games, moves=moves)

    def without_spellings_of(self, player: str) -> Self:
        return replace(self, merges={one: to for one, to in self.merges.items() if to != player})


def _without(values: dict[str, V], key: str) -> dict[str, V]:
    return {other: value for other, value in values.items() if other != key}
