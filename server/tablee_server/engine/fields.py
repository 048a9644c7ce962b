"""The typed, bounded fields of commands and options, read as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, count
from typing import Annotated, Any, Final, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct, inspect

from tablee_events.money import Currency
from tablee_events.sums import LARGEST_SUM as LARGEST_SUM
from tablee_events.sums import BadSum, read_sum
from tablee_projections.roster import as_read
from tablee_server.errors import Malformed, NotAmong

LONGEST_NAME: Final = 40
LONGEST_REASON: Final = 120

#: In a JSON Schema, a further type that a field's reader takes.
ALSO: Final = "x-also"
OR_TEXT: Final = Meta(extra_json_schema={ALSO: "string"})

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class ReadBy:
    """Marks a field whose raw value is tidied, or refused in its own words, before decoding."""

    read: Callable[..., object]
    #: It holds money, and so `read` is also given the table's currency.
    money: bool = False


def _read_sum(value: object, currency: Currency | None = None, *, least: int) -> int:
    if isinstance(value, str):
        try:
            value = read_sum(value, currency)
        except BadSum as bad:
            raise Malformed(f"amount_{bad.why}") from bad
    if not isinstance(value, int) or isinstance(value, bool):
        raise Malformed("amount_not_whole")
    if value < least:
        raise Malformed("amount_too_small", least=least)
    if value > LARGEST_SUM:
        raise Malformed("amount_too_large", most=LARGEST_SUM)
    return value


def _read_count(value: object) -> int:
    try:
        return _read_sum(value, least=1)
    except Malformed as error:
        raise Malformed("count_not_whole") from error


def _read_text(value: object, *, most: int, if_empty: str | None = None) -> object:
    if not isinstance(value, str):
        return value
    visible = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in value)
    text = " ".join(_DIRECTION_CONTROLS.sub("", unicodedata.normalize("NFC", visible)).split())
    if if_empty and not as_read(text):
        raise Malformed(if_empty)
    if len(text) > most:
        raise Malformed("text_too_long", most=most)
    return text


def read_names(value: object) -> object:
    return list(map(_read_name, value)) if isinstance(value, list) else value


def free_name(name: str, taken: Iterable[str]) -> str:
    """This name, with a number after it if it is taken."""
    folded = {one.casefold() for one in taken}
    endings = (f" ({number})" for number in count(2))
    numbered = (name[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(one for one in chain([name], numbered) if one.casefold() not in folded)


def _sum(least: int) -> Meta:
    """The readers refuse what is out of bounds in their own words, so this only describes."""
    return Meta(extra_json_schema={"minimum": least, "maximum": LARGEST_SUM, ALSO: "string"})


def _text(least: int, most: int) -> Meta:
    return Meta(extra_json_schema={"minLength": least, "maxLength": most})


_read_name = partial(_read_text, most=LONGEST_NAME, if_empty="name_missing")
_read_reason = partial(_read_text, most=LONGEST_REASON, if_empty="reason_missing")

Amount = Annotated[int, _sum(1), ReadBy(partial(_read_sum, least=1), money=True)]
AmountOrZero = Annotated[int, _sum(0), ReadBy(partial(_read_sum, least=0), money=True)]
Count = Annotated[int, _sum(1), ReadBy(_read_count)]
Name = Annotated[str, _text(1, LONGEST_NAME), ReadBy(_read_name)]
Names = Annotated[tuple[Annotated[str, _text(1, LONGEST_NAME)], ...], ReadBy(read_names)]
Label = Annotated[str, _text(0, LONGEST_NAME), ReadBy(partial(_read_text, most=LONGEST_NAME))]
Reason = Annotated[str, _text(1, LONGEST_REASON), ReadBy(_read_reason)]
Word = Annotated[str, Meta(min_length=1, max_length=64)]
Number = Annotated[int, Meta(ge=0, le=LARGEST_SUM)]
Numbers = Annotated[tuple[Number, ...], Meta(max_length=64)]

S = TypeVar("S", bound=Struct)


def decode(kind: type[S], body: object, currency: Currency | None = None) -> S:
    """Turn what was sent into a typed structure, or refuse it, naming the field at fault."""
    if not isinstance(body, dict):
        raise Malformed("not_an_object")
    tidied = {
        name: mark.read(body[name], currency) if mark.money else mark.read(body[name])
        for name, mark in _readers(kind)
        if body.get(name) is not None
    }
    try:
        return msgspec.convert(body | tidied, kind)
    except msgspec.ValidationError as error:
        raise _naming_the_field(kind, str(error)) from error


def each(kind: type[Struct]) -> ReadBy:
    """Marks a list of structures, so that their fields are read as people type them too."""

    def read(value: object) -> object:
        return [decode(kind, one) for one in value] if isinstance(value, list) else value

    return ReadBy(read)


def decode_by_type(
    kinds: Mapping[object, type[S]],
    body: object,
    currency: Currency | None = None,
    *,
    if_unknown: str,
) -> S:
    """As the one of these kinds that its `type` names."""
    if not isinstance(body, dict):
        raise Malformed("not_an_object")
    name = body.get("type")
    if not isinstance(name, str):
        raise Malformed("field_missing", field="type")
    if name not in kinds:
        raise Malformed(if_unknown, name=name[:40])
    return decode(kinds[name], body, currency)


@cache
def _readers(kind: type[Struct]) -> list[tuple[str, ReadBy]]:
    return [
        (field.encode_name, mark)
        for field in msgspec.structs.fields(kind)
        for mark in _marks(field.type)
    ]


def _marks(annotation: Any) -> Iterator[ReadBy]:
    for argument in get_args(annotation):
        yield from [argument] if isinstance(argument, ReadBy) else _marks(argument)


def _naming_the_field(kind: type[Struct], problem: str) -> Malformed:
    if found := re.search(r"(missing required|unknown) field `(.{0,40}?)`", problem):
        return Malformed(
            "field_unknown" if found[1] == "unknown" else "field_missing", field=found[2]
        )
    found = re.search(r"`\$\.(\w+)[^`]*`$", problem)
    field = found[1] if found else "?"
    if allowed := choices_at(kind, problem):
        return NotAmong("field_invalid", field=field, allowed=allowed)
    return Malformed("field_invalid", field=field)


def choices_at(kind: type[Struct], problem: str) -> list[object]:
    """The values that may stand where msgspec found this problem, if they are a listed few."""
    place = problem.rpartition("`$")[2]
    return _choices(inspect.type_info(kind), re.findall(r"\.(\w+)|\[[^]]*]", place))


def _choices(kind: inspect.Type, steps: list[str]) -> list[object]:
    """A step is a field's name, or empty for an item of a list or a mapping."""
    match kind, steps:
        case inspect.Metadata(type=inner), _:
            return _choices(inner, steps)
        case inspect.UnionType(types=members), _:
            return [one for member in members for one in _choices(member, steps)]
        case inspect.LiteralType(values=values), []:
            return list(values)
        case inspect.StructType(fields=fields), [name, *rest]:
            return [one for f in fields if f.encode_name == name for one in _choices(f.type, rest)]
        case inspect.CollectionType(item_type=inner) | inspect.DictType(value_type=inner), [
            _,
            *rest,
        ]:
            return _choices(inner, rest)
    return []
