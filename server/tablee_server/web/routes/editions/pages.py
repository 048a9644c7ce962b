"""The list of editions, and the editor's page."""

from flask import Blueprint, Response, request

from tablee_printables.editions.writing import grids_of
from tablee_server.editor.forms import form_of
from tablee_server.engine.fields import LONGEST_NAME
from tablee_server.errors import Missing
from tablee_server.registry import BOXES, LAYOUTS, RULEBOOKS
from tablee_server.store.ids import name_in_space
from tablee_server.web import locale
from tablee_server.web.identity import space
from tablee_server.web.rendering import page
from tablee_server.web.routes.editions.saved import Source
from tablee_server.web.spaces.own import has_spaces

routes = Blueprint("pages", __name__)


@routes.get("/editions")
def listed() -> Response:
    return page(
        "editor/list.html",
        by_game={game: space().editions.listed(game) for game in RULEBOOKS if game in LAYOUTS},
        layouts=LAYOUTS,
        boxes=BOXES,
        has_spaces=has_spaces(),
        waiting=space().edition_links.waiting(),
        just_saved=request.args.get("saved"),
    )


@routes.get("/editions/<edition_id>", defaults={"purpose": "change"})
@routes.get("/editions/<edition_id>/<any(copy, walk):purpose>")
def edit(edition_id: str, purpose: str) -> Response:
    source, say = Source.called(edition_id), locale.translator()
    if purpose == "walk" and (source.saved or LAYOUTS[source.game].walk is None):
        raise Missing("not_found")
    saved = source.saved if purpose == "change" else None
    name = source.saved.name if source.saved else ""
    if name and not saved:
        name = say("editor.copy_name", name=name)[:LONGEST_NAME]
    opened = {
        "name": name,
        "revision": saved and saved.revision,
        "grids": grids_of(LAYOUTS[source.game], source.edition()),
    }
    setup = form_of(source.game, say, walking=purpose == "walk") | {
        "id": saved and saved.id,
        # One browser may serve several teachers, and none must find another's draft.
        "draft": name_in_space(space().id, f"{edition_id}/{purpose}"),
        "opened": opened,
    }
    return page(
        "editor/edition.html",
        game=source.game,
        source=edition_id,
        setup=setup,
        tools=LAYOUTS[source.game].tools,
        longest_name=LONGEST_NAME,
    )
