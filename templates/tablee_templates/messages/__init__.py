"""Every sentence that players read, with its languages side by side in TOML files."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Final

from tablee_templates.folders import GAME_FOLDERS, SHARED

#: The first is the default.
LANGUAGES: Final = ("fr", "en")


class _Messages(dict[str, str]):
    def __missing__(self, key: str) -> str:
        raise KeyError(f"there is no message {key}")


def messages(language: str) -> dict[str, str]:
    return _messages(language, (SHARED, *GAME_FOLDERS.values()))


@cache
def _messages(language: str, folders: tuple[Path, ...]) -> dict[str, str]:
    """Of two messages with one key the first counts, so that no game can change Tablée's own."""
    found = _Messages()
    for key, texts in chain.from_iterable(map(messages_in, folders)):
        found.setdefault(key, _typeset(texts.get(language, texts[LANGUAGES[0]]), language))
    return found


@cache
def messages_in(folder: Path) -> list[tuple[str, dict[str, str]]]:
    """Each key of one package, with its text by language."""
    found: list[tuple[str, dict[str, str]]] = []
    for path in sorted(folder.glob("messages/*.toml")):
        try:
            found += _flatten(tomllib.loads(path.read_text("utf-8")), "")
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return found


def _flatten(section: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, str]]]:
    for name, content in section.items():
        if not isinstance(content, dict):
            raise ValueError(f"{prefix}{name} belongs to no message with a text in French")
        if isinstance(content.get(LANGUAGES[0]), str):
            yield prefix + name, content
        else:
            yield from _flatten(content, f"{prefix}{name}.")


def _typeset(text: str, language: str) -> str:
    """The files are typed with plain apostrophes and spaces."""
    text = text.replace("'", "’")
    return re.sub(r" (?=[?!:;»])|(?<=«) ", "\u00a0", text) if language == "fr" else text
