"""A table's history, the latest move first."""

from flask import Blueprint, Response

from tablee_server.web.history import history_page

routes = Blueprint("history", __name__, url_prefix="/t/<table_id>")


@routes.get("/history")
def history(table_id: str) -> Response:
    return history_page(table_id)
