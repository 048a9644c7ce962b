"""Routes of the API. A route's signature reads its request, writes its answer and describes both.

    @routes.post("/api/v1/players/<player>/merge")
    @operation()
    def merge(player: str, wanted: Merge, tables: int | None) -> Created[Regular]:
        '''The first paragraph is the summary in the description.'''

A parameter that the path names is the path's. A `Struct` is the JSON body. A whole number, a text
or a list of texts is the query's. Anything else is annotated with the `Body` or `Query` that
reads it. The answer is sent as JSON, and `None` as `{}`, unless its type has a `Media`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import IO, Annotated, Any, ClassVar, Final, Generic, TypeVar, get_type_hints

from flask import Response, request
from msgspec import Meta, Struct

from tablee_server.web.bodies import number_argument, reply, sent_as

JSON: Final = "application/json"
BYTES: Final = "application/octet-stream"
#: The schema of a file.
BINARY: Final = {"type": "string", "format": "binary"}
#: Where the description keeps its schemas.
SCHEMAS: Final = "#/components/schemas/{name}"

T = TypeVar("T")


@dataclass(frozen=True)
class Body:
    """Marks the parameter that is read from the body. `read` is given the parameter's type."""

    read: Callable[[Any], object] = sent_as
    media: str = JSON
    #: What is sent, where that is not the parameter's type.
    shape: Any = None


@dataclass(frozen=True)
class Query:
    """Marks a `Struct` whose fields are sent in the query."""

    read: Callable[[Any], object]


@dataclass(frozen=True)
class Media:
    """Marks an answer that is a file, of one of these media types."""

    types: tuple[str, ...]


@dataclass(frozen=True)
class WithStatus(Generic[T]):
    status: ClassVar[int]
    content: T


class Created(WithStatus[T]):
    status = 201


class Accepted(WithStatus[T]):
    status = 202


class FileBody:
    """A body that is a file. It is read only once the route has decided to take it."""

    def open(self, most: int) -> IO[bytes]:
        request.max_content_length = most
        return request.stream


def schema_named(name: str) -> Meta:
    """Marks a type whose schema depends on the installed games."""
    return Meta(extra_json_schema={"$ref": SCHEMAS.format(name=name)})


File = Annotated[FileBody, Body(lambda kind: kind(), BYTES)]
Pdf = Annotated[Response, Media(("application/pdf",))]
Jpeg = Annotated[Response, Media(("image/jpeg",))]
GameName = Annotated[str, schema_named("GameName")]
GameOptions = Annotated[dict[str, Any], schema_named("AnyOptions")]

_ARGUMENTS: Final[dict[object, Callable[[str], object]]] = {
    int | None: number_argument,
    str | None: lambda name: request.args.get(name),
    list[str]: lambda name: request.args.getlist(name),
}


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Any
    #: With none, it is in the path if the path names it, or else in the query.
    source: Body | Query | None

    @classmethod
    def annotated(cls, name: str, hint: Any) -> "Parameter":
        for mark in getattr(hint, "__metadata__", ()):
            if isinstance(mark, Body | Query):
                return cls(name, hint.__origin__, mark)
        is_body = isinstance(hint, type) and issubclass(hint, Struct)
        return cls(name, hint, Body() if is_body else None)

    def read(self) -> object:
        return self.source.read(self.kind) if self.source else _ARGUMENTS[self.kind](self.name)


@dataclass(frozen=True)
class Operation:
    route: Callable[..., object]
    requires: Callable[[], None] | None

    @cached_property
    def parameters(self) -> list[Parameter]:
        hints = get_type_hints(self.route, include_extras=True)
        return [Parameter.annotated(*named) for named in hints.items() if named[0] != "return"]

    @property
    def answer(self) -> Any:
        return get_type_hints(self.route, include_extras=True)["return"]

    def run(self, path: dict[str, Any]) -> Response:
        if self.requires:
            self.requires()
        sent = {one.name: one.read() for one in self.parameters if one.name not in path}
        answer = self.route(**path, **sent)
        if isinstance(answer, WithStatus):
            return reply(answer.content, answer.status)
        return answer if isinstance(answer, Response) else reply({} if answer is None else answer)


def operation(
    requires: Callable[[], None] | None = None,
) -> Callable[[Callable[..., object]], Callable[..., Response]]:
    """`requires` refuses a caller before anything that they sent is read."""

    def decorate(route: Callable[..., object]) -> Callable[..., Response]:
        declared = Operation(route, requires)

        @wraps(route)
        def view(**path: Any) -> Response:
            return declared.run(path)

        vars(view)["operation"] = declared
        return view

    return decorate


def operation_of(view: object) -> Operation | None:
    return getattr(view, "operation", None)
