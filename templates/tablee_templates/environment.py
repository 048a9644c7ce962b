"""The Jinja environment of the screens."""

from collections.abc import Iterable, Mapping, MutableMapping
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from types import MappingProxyType
from typing import Any, Final
from zlib import crc32

import msgspec
import platformdirs
from jinja2 import BytecodeCache, Environment, FileSystemBytecodeCache, StrictUndefined, Template
from jinja2.bccache import Bucket
from jinja2.environment import TemplateModule
from jinja2.runtime import Context
from jinja2.utils import missing
from markupsafe import Markup, escape

from tablee_templates.figures import drawing_of, lettering_of
from tablee_templates.folders import loader, locate
from tablee_templates.glossary import as_html, glossary_of
from tablee_templates.icons import icon
from tablee_templates.messages import LANGUAGES
from tablee_templates.names import abridged, name_style
from tablee_templates.rules import Rules, has_rules
from tablee_templates.tips import tip_cues, tips_of

#: What the page or the region that is being rendered was given.
_values: Final[ContextVar[Mapping[str, Any]]] = ContextVar("values", default=MappingProxyType({}))


def render(target: str, values: Mapping[str, Any]) -> str:
    """`target` is a template, or one of its macros, as in `parts/moves.line`.

    It sees these values and no others, and so do the macros that it calls.
    """
    token = _values.set(values)
    try:
        return as_html(str(_renderer(target)()))
    finally:
        _values.reset(token)


@cache
def _renderer(target: str) -> Any:
    template, _, macro = target.rpartition(".")
    found = environment().get_template(f"{template}.html")
    return found.render if macro == "html" else getattr(found.module, macro)


@cache
def exports_of(template: str) -> Mapping[str, Any]:
    """Its macros and its settings, by name. A template that does not exist has none."""
    exists = locate("screens", template).is_file()
    return vars(environment().get_template(template).module) if exists else {}


def _region(target: str, /, **own: Any) -> Markup:
    """Only a live page has `regions`. On any other, a region is rendered in place."""
    values = _values.get()
    if "regions" in values:
        return Markup(values["regions"].nested(target, own))
    return Markup(render(target, {**values, **own}))


class _Context(Context):
    def resolve_or_missing(self, key: str) -> Any:
        if key in self.vars:
            return self.vars[key]
        return self.parent[key] if key in self.parent else _values.get().get(key, missing)


class _Template(Template):
    def make_module(self, *arguments: Any, **options: Any) -> TemplateModule:
        """An imported template runs once for all pages, so outside its macros it sees no value."""
        token = _values.set({})
        try:
            return super().make_module(*arguments, **options)
        finally:
            _values.reset(token)


class _Environment(Environment):
    context_class = _Context
    template_class = _Template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain copy is several times quicker than Jinja's view, and ours never change."""
        return {**self.globals, **(d or {})}


class _Bytecode(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # Pages must show even when the disk is full.
            super().dump_bytecode(bucket)


def _bytecode() -> BytecodeCache | None:
    """Kept between runs in the user's cache folder, it saves a first page a second."""
    with suppress(OSError, RuntimeError):
        folder = platformdirs.user_cache_dir("tablee", appauthor=False, ensure_exists=True)
        return _Bytecode(folder, "templates-3-%s.cache")
    return None


def _sends(command: Mapping[str, Any], /, **more: Any) -> Markup:
    """The attribute that makes a button or a form send this."""
    fields = msgspec.json.encode({**command, **more}, enc_hook=str).decode()
    return Markup(f'data-send="{escape(fields)}"')


def offered(
    actions: Iterable[Mapping[str, Any]], kind: str, /, **fields: Any
) -> list[Mapping[str, Any]]:
    """The actions of a type that have these values."""
    wanted = fields.items()
    return [action for action in actions if action["type"] == kind and wanted <= action.items()]


@cache
def environment() -> Environment:
    made = _Environment(
        loader=loader("screens"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
        bytecode_cache=_bytecode(),
    )
    made.globals.update(icon=icon, sends=_sends, languages=LANGUAGES, region=_region)
    made.globals.update(drawing_of=drawing_of, lettering_of=lettering_of)
    made.globals.update(exports_of=exports_of, has_rules=has_rules, rules_of=Rules)
    made.globals.update(glossary_of=glossary_of, tips_of=tips_of, tip_cues=tip_cues)
    made.filters.update(
        offered=offered,
        of_seat=lambda seats, number: next((one for one in seats if one.seat == number), None),
        abridged=abridged,
        name_style=name_style,
        account="seat:{}".format,
        digest=lambda text: f"{crc32(text.encode()) % 2**16:x}",
        numbered=enumerate,
        lookup=lambda key, mapping: mapping[key],
    )
    return made
