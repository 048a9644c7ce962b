"""OpenMoji's pictures, with the names that Unicode gives them in our languages."""

from typing import Final

import emoji
from msgspec import Struct

from tablee_templates.assets import picture_code
from tablee_templates.messages import LANGUAGES

_SKIN_TONES: Final = frozenset(map(chr, range(0x1F3FB, 0x1F400)))
#: Plants, food, games and animals open the list, as they suit a card better than signs do.
_FIRST: Final = "\U0001f330"


class Emoji(Struct):
    code: str
    #: The reader's language first.
    names: list[str]


def drawings(language: str) -> list[Emoji]:
    languages = sorted(LANGUAGES, key=language.__ne__)
    for one in languages:
        emoji.config.load_language(one)
    return [
        Emoji(code, [data[one].strip(":").replace("_", " ") for one in languages if one in data])
        for text, data in sorted(emoji.EMOJI_DATA.items(), key=lambda e: (e[0] < _FIRST, e[0]))
        if data["status"] == emoji.STATUS["fully_qualified"]
        and _SKIN_TONES.isdisjoint(text)
        and (code := picture_code(text))
    ]
