"""The pages about a space."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from tablee_server.errors import Forbidden
from tablee_server.web import identity
from tablee_server.web.signing_in import sign_in

routes = Blueprint("space_pages", __name__)


@routes.post("/space/switch")
def switch() -> Response:
    if not identity.comes_from_our_page():  # Another site's form would come without the cookie.
        raise Forbidden("other_site")
    return sign_in(request.form.get("key", ""), confirmed=True)
