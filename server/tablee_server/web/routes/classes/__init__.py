"""Classes on the web. Every route here is the owner's alone."""

from flask import Blueprint

from tablee_server.web.identity import require_owner
from tablee_server.web.routes.classes import api, pages, papers

routes = Blueprint("classes", __name__)
routes.before_request(require_owner)
routes.register_blueprint(api.routes, url_prefix="/api/v1")
for module in (pages, papers):
    routes.register_blueprint(module.routes, url_prefix="/classes")
