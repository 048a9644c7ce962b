from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from jsonschema_rs import Draft202012Validator

from tests.support.site import Site


@cache
def served_description():
    with TemporaryDirectory() as folder:
        site = Site(Path(folder))
        description = site.api.request("GET", "/openapi.json").body
        site.database.close()
    return description


def validator_of(description, name):
    root = {"$ref": f"#/components/schemas/{name}", "components": description["components"]}
    return Draft202012Validator(root)
