"""The owner's editions in the browser. Every route here is the owner's alone."""

from flask import Blueprint
from werkzeug.exceptions import RequestEntityTooLarge

from tablee_server.web.identity import require_owner
from tablee_server.web.routes.editions import drafts, lobby, pages, saved
from tablee_server.web.routes.editions.bodies import allow_large_body, refuse_larger

routes = Blueprint("editions", __name__)
routes.before_request(require_owner)
routes.before_request(allow_large_body)
routes.register_error_handler(RequestEntityTooLarge, refuse_larger)
routes.register_blueprint(pages.routes)
for module in (saved, drafts, lobby):
    routes.register_blueprint(module.routes, url_prefix="/api/v1")
