"""Pages at other origins call the API with a bearer token, if the operator has named them."""

import re
from collections.abc import Sequence
from typing import Final

from flask import Flask, Response, request
from flask_cors import CORS

#: How long a browser may remember a preflight. Otherwise each move would take two round trips.
_PREFLIGHT_SECONDS: Final = 7200


def allow_origins(app: Flask, origins: Sequence[str]) -> None:
    """Call it before any guard is added."""
    if origins:
        CORS(
            app,
            resources="/api/.*",
            # As plain text, one with brackets would be taken for a pattern.
            origins=[re.compile(re.escape(origin) + r"\Z") for origin in origins],
            expose_headers=["Content-Disposition"],
            max_age=_PREFLIGHT_SECONDS,
            always_send=False,
        )
        app.before_request(_answer_preflight)


def _answer_preflight() -> Response | None:
    """It never carries the token, so a guard would refuse it."""
    return Response(status=204) if request.method == "OPTIONS" else None
