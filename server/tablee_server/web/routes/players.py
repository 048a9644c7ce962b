"""The owner's list of regulars, a page for each, and the games played on paper."""

import secrets
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Final

from flask import Blueprint, Response
from msgspec import Struct, field
from msgspec.structs import asdict

from tablee_projections.regulars.circle import Form, Regular
from tablee_projections.regulars.results import Part, paper_result, player_id
from tablee_projections.roster import as_read
from tablee_server.engine.fields import LARGEST_SUM, Label, Name, ReadBy, Word, each
from tablee_server.errors import Malformed
from tablee_server.web import locale
from tablee_server.web.api.operations import Created, operation
from tablee_server.web.bodies import number_argument
from tablee_server.web.identity import require_owner, space
from tablee_server.web.rendering import page

GAMES_PER_PAGE: Final = 20
PAPER_GAMES_SHOWN: Final = 5
MOST_PLAYERS: Final = 24
FIRST_DAY: Final = date(1971, 1, 1)

routes = Blueprint("players", __name__)
routes.before_request(require_owner)


def _read_score(value: object) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or abs(value) > LARGEST_SUM:
        raise Malformed("result_score", most=LARGEST_SUM)
    return value


class PaperPlayer(Struct, forbid_unknown_fields=True):
    name: Name
    score: Annotated[int, ReadBy(_read_score)] | None = None
    won: bool = False


class PaperGame(Struct, forbid_unknown_fields=True, kw_only=True):
    title: Label = ""
    day: date = field(name="date")
    players: Annotated[tuple[PaperPlayer, ...], each(PaperPlayer)] = ()


class Merge(Struct, forbid_unknown_fields=True):
    into: Word


class MovedResult(Struct, forbid_unknown_fields=True):
    result: Word
    to: Name


class RegularList(Struct):
    players: list[Regular]


class TitleForm(Form, frozen=True):
    game: str | None
    title: str
    best: int | None


class OwnResult(Struct):
    result: str
    game: str | None
    title: str
    time: datetime
    won: bool
    score: int | None


class RegularInFull(Regular, frozen=True):
    streak: int
    longest_streak: int
    titles: list[TitleForm]
    results: list[OwnResult]


class AddedResult(Struct):
    result: str


@routes.get("/players")
def players() -> Response:
    circle = space().regulars.everyone()
    return page(
        "regulars/list.html",
        regulars=circle.regulars(),
        titles=circle.titles(),
        on_paper=[one for one in circle.games if not one.result.game][:PAPER_GAMES_SHOWN],
        today=_now().date(),
        most=MOST_PLAYERS,
    )


@routes.get("/players/<player>")
def person(player: str) -> Response:
    circle = space().regulars.with_scores(player)
    games, (name, *spellings) = circle.by_player[player], circle.spellings(player)
    pages = -(-len(games) // GAMES_PER_PAGE)
    number = min(number_argument("page") or 1, pages)
    merged = {player_id(one): one for one in reversed([name, *spellings])}
    return page(
        "regulars/person.html",
        player=player,
        name=name,
        merged={spelling: one for spelling, one in merged.items() if spelling != player},
        form=Form.of(player, games),
        performances=circle.performances(player),
        played=games[(number - 1) * GAMES_PER_PAGE : number * GAMES_PER_PAGE],
        number=number,
        pages=pages,
        others=[one for one in circle.regulars() if one.player != player],
    )


@routes.get("/players/<player>/erasing")
def erasing(player: str) -> Response:
    """What an erasure would delete."""
    tables = space().regulars.tables_naming(player)
    name = space().regulars.require(player).spellings(player)[0]
    return page("regulars/erasing.html", player=player, name=name, tables=tables)


@routes.get("/api/v1/players")
@operation()
def listed() -> RegularList:
    """List the regulars, the most wins first. For the owner."""
    return RegularList(space().regulars.everyone().regulars())


@routes.get("/api/v1/players/<player>")
@operation()
def described(player: str) -> RegularInFull:
    """Give a regular's results. For the owner."""
    circle = space().regulars.with_scores(player)
    games = circle.by_player[player]
    results = [
        OwnResult(
            result=result.id,
            game=result.game or None,
            title=result.title,
            time=result.time,
            won=parts[player].won,
            score=parts[player].score,
        )
        for result, _, parts in games
    ]
    performances = [
        TitleForm(**asdict(one.form), game=one.game or None, title=one.title, best=one.best)
        for one in circle.performances(player)
    ]
    summary = asdict(circle.regular(player)) | asdict(Form.of(player, games))
    return RegularInFull(**summary, titles=performances, results=results)


@routes.post("/api/v1/players/<player>/merge")
@operation()
def merge(player: str, wanted: Merge) -> Regular:
    """Count two regulars as one person. For the owner."""
    space().regulars.merge(player, wanted.into)
    return space().regulars.require(wanted.into).regular(wanted.into)


@routes.delete("/api/v1/players/<player>/spellings/<spelling>")
@operation()
def separate(player: str, spelling: str) -> None:
    """Undo a merge. For the owner."""
    space().regulars.separate(player, spelling)


@routes.post("/api/v1/players/<player>/move")
@operation()
def move(player: str, wanted: MovedResult) -> Regular:
    """Count one game for another name. For the owner."""
    regulars = space().regulars
    regulars.move(player, wanted.result, wanted.to)
    return regulars.everyone().regular(regulars.decisions.player(wanted.to))


@routes.delete("/api/v1/players/<player>")
@operation()
def erase(player: str, tables: int | None) -> None:
    """Erase a regular. If given, `tables` must be how many games that deletes. For the owner."""
    space().regulars.erase(player, tables)


@routes.post("/api/v1/results")
@operation()
def add_paper_game(game: PaperGame) -> Created[AddedResult]:
    """Enter a game that was played without Tablée. For the owner."""
    now = _now()
    if not as_read(game.title):
        raise Malformed("result_title")
    if not 0 < len(game.players) <= MOST_PLAYERS:
        raise Malformed("result_players", most=MOST_PLAYERS)
    # A program may be a day ahead of the server.
    if not FIRST_DAY <= game.day <= now.date() + timedelta(days=1):
        raise Malformed("result_date", year=str(FIRST_DAY.year))
    # With the present hour, one day's games keep the order in which they were entered.
    time = datetime.combine(game.day, now.time(), locale.zone()).astimezone(UTC)
    parts = tuple(Part(n, one.name, one.won, one.score) for n, one in enumerate(game.players))
    result = paper_result(f"paper-{secrets.token_hex(12)}", game.title, time, parts)
    space().regulars.add_paper_game(result)
    return Created(AddedResult(result.id))


@routes.delete("/api/v1/results/<result>")
@operation()
def remove_paper_game(result: str) -> None:
    """Remove a game that has no table. For the owner."""
    space().regulars.remove_paper_game(result)


def _now() -> datetime:
    return datetime.now(locale.zone())
