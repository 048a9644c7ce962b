"""The print shop's page, its PDFs and its previews. Options travel in the query string."""

from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, redirect, request, url_for
from msgspec import Struct
from werkzeug.wrappers import Response as BareResponse

from tablee_printables.orders import (
    STRIP,
    Order,
    Poster,
    preview_game,
    preview_strip,
    print_game,
    print_poster,
)
from tablee_printables.press.choices import settle
from tablee_printables.press.options import LARGEST_OFFSET, MOST_SETS, Options
from tablee_printables.press.unprintable import Unprintable, summary
from tablee_server.editor.misprints import misprints_in
from tablee_server.engine.fields import choices_at
from tablee_server.errors import Malformed, Missing, NotAmong
from tablee_server.registry import BOXES, RULEBOOKS
from tablee_server.views.translators import translator_for
from tablee_server.web import identity, locale
from tablee_server.web.api.operations import Jpeg, Pdf, Query, operation
from tablee_server.web.downloads import pdf_download
from tablee_server.web.errors import explain
from tablee_server.web.identity import space
from tablee_server.web.limits.pacing import aside
from tablee_server.web.links import address_for, join_url
from tablee_server.web.rendering import page_values
from tablee_server.web.routes.printing.orders import allowed, on_display, plan_one_set, showcase
from tablee_templates.environment import render

routes = Blueprint("printing", __name__)


def _options() -> Options:
    """An empty field takes its default, but an empty `part` alone means that none is ticked."""
    fields: dict[str, Any] = {name: value for name, value in request.args.items() if value}
    fields["part"] = [name for name in request.args.getlist("part") if name]
    fields["cards"] = ",".join(filter(None, request.args.getlist("cards")))
    fields["choose"] = request.args.getlist("choose")
    if "part" in request.args and not fields["part"]:
        raise Malformed("print_nothing")
    try:
        return msgspec.convert({"language": locale.language()} | fields, Options, strict=False)
    except msgspec.ValidationError as error:
        name = str(error).rpartition("$.")[2].rstrip("`")
        if known := choices_at(Options, str(error)):
            raise NotAmong("print_option", field=name, allowed=known) from error
        raise Malformed("print_option", name=name, typed=request.args.get(name, "")[:20]) from error


SentOptions = Annotated[Options, Query(lambda _: _options())]


class Misprints(Struct):
    errors: list[str]


@routes.get("/print")
def entrance() -> BareResponse:
    return redirect(url_for(".shop", game=next(iter(BOXES))), 303)


@routes.get("/print/<game>")
def shop(game: str) -> Response:
    """Options that make no sense are explained on the page, where they can be put right."""
    edition, access = request.args.get("edition"), identity.access()
    order = _order(game, edition, Options(language=locale.language()))
    owner = access.caller.owner
    choices = BOXES[game].choices(order.edition)
    chosen, plan, problem = {}, None, None
    try:
        chosen = settle(choices, _options().choose)
        order = aside(allowed, _order(game, edition, _options()), access)
        plan = aside(plan_one_set, order)
    except (Malformed, Unprintable) as refusal:
        problem = explain(refusal)[0]["message"]
    context = page_values(
        game=game,
        boxes=BOXES,
        owner=owner,
        editions=access.saved_editions(game) or [],
        edition=edition or "",
        query=request.query_string.decode(errors="replace"),
        options=order.options,
        choices=choices,
        chosen=chosen,
        plan=plan,
        problem=problem,
        masked=not owner and order.edition != RULEBOOKS[game].edition(),
        strip=STRIP,
        most_sets=MOST_SETS,
        largest_offset=LARGEST_OFFSET,
        **aside(on_display, order, plan, access),
    )
    return Response(aside(render, "print/shop.html", context))


@routes.get("/api/v1/print/<game>.pdf")
@operation()
def game_pdf(game: str, edition: str | None, options: SentOptions) -> Pdf:
    """Print a game. Only the owner may name an `edition`."""
    order = aside(allowed, _order(game, edition, options), identity.access())
    aside(plan_one_set, order)  # What cannot be planned is refused without waiting for a press.
    return pdf_download(space().jobs["print"].run(print_game, order), f"{game}.pdf")


@routes.get("/api/v1/print/<game>/<name>.jpg")
@operation()
def preview(game: str, name: str, edition: str | None, options: SentOptions) -> Jpeg:
    """Show the first sheet of a part, or with `-back` after its name, the other side."""
    pictures = space().jobs["print"].run(preview_game, _showcase(game, edition, options))
    if name not in pictures:
        raise Missing("not_found")
    return Response(pictures[name], mimetype="image/jpeg")


@routes.get("/api/v1/print/<game>/<deck>/<int:strip>.jpg")
@operation()
def strip_of_cards(
    game: str, deck: str, strip: int, edition: str | None, options: SentOptions
) -> Jpeg:
    """Show some of a deck's cards side by side. Strips count from 0."""
    order = _showcase(game, edition, options)
    shown = deck in order.options.parts
    picture = space().jobs["print"].run(preview_strip, order, deck, strip) if shown else None
    if picture is None:
        raise Missing("not_found")
    return Response(picture, mimetype="image/jpeg")


@routes.get("/api/v1/print/<game>/misprints")
@operation()
def what_will_not_print(game: str, edition: str | None) -> Misprints:
    """Say what in an edition would not print."""
    order = _order(game, edition, Options())
    found = space().jobs["print"].run(misprints_in, game, order.edition)
    return Misprints([error.message(locale.translator()) for error in summary(found)])


@routes.get("/t/<table_id>/poster.pdf")
def poster(table_id: str) -> Response:
    table = space().tables.now(table_id)
    options = _options()
    ordered = Poster(
        table.game if table.game in BOXES else "plain",
        title=table.title or translator_for(options.language)(f"{table.game}.title"),
        link=join_url(table_id),
        address=address_for(table_id).removeprefix("http://"),
        code=space().directory.code_of(table_id),
        on_wifi=not space().addresses.public_url,
        options=options,
    )
    return pdf_download(space().jobs["print"].run(print_poster, ordered), "tablee.pdf")


def _order(game: str, edition: str | None, options: Options) -> Order:
    if game not in BOXES:
        raise Missing("print_game", name=game[:40], known=", ".join(BOXES))
    saved = identity.access().saved_edition(game, edition)
    if saved is None:
        return Order(BOXES[game], _our_edition(game, options.language), options)
    pictures = tuple(space().editions.pictures_of(saved).items())
    return Order(BOXES[game], space().editions.content(saved), options, pictures)


def _our_edition(game: str, language: str) -> Any:
    """The shop is in no space, so each one where this device has played has a say."""
    edition, says = RULEBOOKS[game].edition(), (access for _, access in identity.spaces())
    if identity.caller().owner or all(access.may_print_answers(game) for access in says):
        return edition
    return edition.without_answers(translator_for(language)("answers.on_card"))


def _showcase(game: str, edition: str | None, options: Options) -> Order:
    return aside(showcase, _order(game, edition, options), identity.access())
