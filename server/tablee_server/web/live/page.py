"""One viewer's live page, put together from its regions."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tablee_projections.table import Table
from tablee_projections.view import View
from tablee_server.engine.command import Rulebook
from tablee_server.engine.flow import has_moved
from tablee_server.web.live.context import PageContext
from tablee_templates.environment import offered, render
from tablee_templates.regions import Pieces, Regions, fill


class LivePage(NamedTuple):
    regions: Regions
    #: What is this viewer's own.
    own: dict[str, Any]
    board: Pieces
    table: Table[Any]
    rulebook: Rulebook[Any]

    @property
    def values(self) -> dict[str, Any]:
        """For what is rendered once, such as the document around the page."""
        return {**self.regions.common, **self.own}

    def pieces(self) -> Pieces:
        view, ctx = self.own["view"], self.own["ctx"]
        outside = view.you.role == "visitor" and view.status != "finished"
        if outside or ctx.barred or self.own["page"] == "screen":
            return self.regions.afresh("table/onlooker.html", self.own)
        return _with_a_place(self.regions, self.own, self.board)

    def sheet(self, name: str) -> str:
        """Empty if this viewer has no such sheet."""
        ending = self._ending() if name == "ending" else {}
        return render("table/sheets.html", self.values | ending | {"sheet": name}).strip()

    def _ending(self) -> dict[str, Any]:
        state, rulebook = self.table.state, self.rulebook
        known = state and not rulebook.scores_in_secret(state)
        leaders = rulebook.leaders_at(self.table) if known else None
        return {"moved": has_moved(self.table), "leaders": leaders}


def _with_a_place(regions: Regions, values: dict[str, Any], board: Pieces) -> Pieces:
    view: View = values["view"]
    ctx: PageContext = values["ctx"]
    you, actions = view.you, view.actions
    hosting = [action for action in actions if action["type"] in ("skip", "pause", "end")]
    frame = {
        "you": you,
        "ctx": ctx,
        "calling": view.calling,
        "calls": offered(actions, "call", calling=True),
        "hosting": hosting,
        "turn": view.turn if hosting else None,
    }
    undo = {
        "you": you,
        "place": ctx.place,
        "may_ask": ctx.has_moves_to_undo and not view.calling,
        "undos": offered(actions, "undo"),
        "redos": offered(actions, "redo"),
    }
    resuming = view.status == "paused" or ctx.just_resumed
    return fill(
        regions.cached("table/frame.html", frame),
        board=board,
        # These are given the whole view, which no later page will have. They are made of regions.
        play=regions.afresh("table/play.html", values),
        resuming=regions.afresh("table/resuming.html", values) if resuming else [],
        undo=regions.cached("table/undo.html", undo),
        history=regions.cached("parts/moves.recent", {"history": view.history}),
        news=[piece for one in _news(view) for piece in regions.cached("parts/moves.news", one)],
    )


def _news(view: View) -> Iterator[dict[str, Any]]:
    """The moves that concern this seat. Its own is news only if it brings money."""
    for told in reversed(view.history):
        if (seat := view.you.seat) is not None and seat in told.gains and not told.undone:
            gains, own = told.gains[seat] > 0 and not told.takes_back, told.by == seat
            if gains or not own:
                yield {"told": told, "gains": gains, "own": own}
