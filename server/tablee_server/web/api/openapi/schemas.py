"""JSON Schemas of msgspec types."""

from collections.abc import Iterator
from typing import Any

import msgspec

from tablee_server.engine.fields import ALSO
from tablee_server.web.api.operations import SCHEMAS

Schema = dict[str, Any]


class Schemas:
    """All of a document's types are described in one go, so that namesakes are told apart."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Schema]] = []

    def of(self, kind: Any) -> Schema:
        """It is empty until `resolve` fills it in."""
        schema: Schema = {}
        self._wanted.append((kind, schema))
        return schema

    def fields_of(self, kind: type[msgspec.Struct]) -> dict[str, Schema]:
        return {one.encode_name: self.of(one.type) for one in msgspec.structs.fields(kind)}

    def resolve(self) -> dict[str, Schema]:
        """Give the schemas that the others refer to."""
        kinds = [kind for kind, _ in self._wanted]
        found, components = msgspec.json.schema_components(kinds, ref_template=SCHEMAS)
        for (_, schema), content in zip(self._wanted, found, strict=True):
            schema.update(_widened(content))
        return _widened(components)


def standalone(kind: type[msgspec.Struct]) -> Schema:
    """With its properties at the top, where a program that builds a form looks for them."""
    (found,), definitions = msgspec.json.schema_components([kind])
    schema = definitions.pop(found["$ref"].rpartition("/")[2])
    return _widened(schema | ({"$defs": definitions} if definitions else {}))


def reference(name: str) -> Schema:
    return {"$ref": SCHEMAS.format(name=name)}


def _widened(schema: Schema) -> Schema:
    """A field that is read as people type it takes more types than the one it is decoded to."""
    for inner in list(_objects_in(schema)):
        if also := inner.pop(ALSO, None):
            if "anyOf" in inner:
                inner["anyOf"].append({"type": also})
            else:
                inner["type"] = [inner["type"], also]
    return schema


def _objects_in(value: object) -> Iterator[Schema]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _objects_in(inner)
