"""Every sentence that players read, with its languages side by side in the TOML files here."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Final

#: The first is the default.
LANGUAGES: Final = ("fr", "en")


@cache
def messages(language: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        for key, texts in _flatten(tomllib.loads(path.read_text("utf-8")), ""):
            if key in found:
                raise ValueError(f"{path.name} repeats the message {key}")
            found[key] = _typeset(texts[language], language)
    return found


def _flatten(section: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, str]]]:
    for name, content in section.items():
        if isinstance(content.get(LANGUAGES[0]), str):
            yield prefix + name, content
        else:
            yield from _flatten(content, f"{prefix}{name}.")


def _typeset(text: str, language: str) -> str:
    """The files are typed with plain apostrophes and spaces."""
    text = text.replace("'", "’")
    return re.sub(r" (?=[?!:;»])|(?<=«) ", "\u00a0", text) if language == "fr" else text
