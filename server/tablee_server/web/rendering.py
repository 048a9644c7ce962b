"""Pages as answers. A template is given values, and nothing that reaches the database."""

from typing import Any

from flask import Response, request

from tablee_projections.table import Table
from tablee_projections.view import view_of
from tablee_server.registry import RULEBOOKS
from tablee_server.views.table import VISITOR
from tablee_server.web import identity, locale
from tablee_server.web.cookies import browser_token
from tablee_templates.environment import render


def page(template: str, status: int = 200, **values: Any) -> Response:
    return Response(render(template, page_values(**values)), status)


def page_values(**values: Any) -> dict[str, Any]:
    browser_token()
    return {
        "t": locale.translator(),
        "path": request.path,
        "games": RULEBOOKS,
        "away": (),
    } | values


def public_page(template: str, table_id: str, table: Table[Any], **values: Any) -> Response:
    """`present` is the public view of the table. So is `view`, unless the page gives its own."""
    present, say = view_of(table, table.roster.viewer(VISITOR)), locale.translator(table)
    basics: dict[str, Any] = {"table_id": table_id, "present": present, "view": present, "t": say}
    return page(template, masked=identity.access().why_masked(table_id, table), **basics | values)
