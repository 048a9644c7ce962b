"""What a proxy, a container's health check and Prometheus ask."""

from hmac import compare_digest
from typing import Annotated, Literal

from flask import Blueprint, Response, current_app, request
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, generate_latest

from tablee_server.app.gauges import Gauges
from tablee_server.app.metrics import REQUESTS
from tablee_server.store.tokens import hashed
from tablee_server.web import identity
from tablee_server.web.api.operations import Media, operation
from tablee_server.web.context import machine, server

routes = Blueprint("monitoring", __name__, url_prefix="/api/v1")


class Ready(Struct):
    status: Literal["ready"]


@routes.after_app_request
def _count(response: Response) -> Response:
    REQUESTS.labels(request.endpoint or "none", response.status_code).inc()
    return response


def _require_may_scrape() -> None:
    """The metrics' own token opens nothing else, and works while the database is away."""
    expected, given = current_app.config["METRICS_TOKEN"], identity.bearer()
    if not (expected and given and compare_digest(hashed(expected), hashed(given))):
        identity.require_operator()


@routes.get("/ready")
@operation()
def ready() -> Ready:
    """Say that the server can read its games, or else why not."""
    server().log.end()
    return Ready("ready")


@routes.get("/metrics")
@operation(_require_may_scrape)
def metrics() -> Annotated[Response, Media(("text/plain",))]:
    """Give Prometheus metrics, to the operator or to the bearer of the metrics' token."""
    text = generate_latest(REGISTRY) + generate_latest(Gauges(machine()))
    return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)
