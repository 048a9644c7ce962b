"""Text that a spreadsheet would take for something else gets an apostrophe, and loses it here."""

import re
from typing import Final

_MONTH: Final = (
    r"(?:jan(?:v|vier|uary)?|f[eé][bv](?:r|rier|ruary)?|mar(?:s|ch)?|a[pv]r(?:il)?|ma[iy]"
    r"|juin|june?|juil(?:let)?|july?|ao[uû]t?|aug(?:ust)?|sept?(?:embre|ember)?"
    r"|oct(?:obre|ober)?|nov(?:embre|ember)?|d[eé]c(?:embre|ember)?)"
)
#: Some spreadsheets take the full-width signs too.
_SIGN: Final = r"[=+\-@\uff1d\uff0b\uff0d\uff20]"
#: What a formula leaves when it fails.
ERROR: Final = re.compile(
    r"#(?:NAME\?|NOM\s?\?|(?:REF|VALUE|VALEUR|DIV/0|NUM|NOMBRE|NULL?)\s?!|N/A|##+)|Err\s?:\d{3}"
)
#: What a spreadsheet writes back after turning `26E9`, `9:40` or `3/4` into a number or a date.
CONVERTED: Final = re.compile(
    rf"\d[.,]\d+E\+\d+|\d\d:\d\d:00(?: [AP]M)?|\d\d?-{_MONTH}\.?|{_MONTH}\.?-\d\d", re.IGNORECASE
)
#: A formula, a number, a date, a time or a truth value.
_NOT_TEXT: Final = re.compile(
    rf"\s*{_SIGN}.*|(?=\D*\d)(?:{_MONTH}|[ap]m|e\+?|[\d\s.,:/%$€£()-])++|true|false|vrai|faux",
    re.IGNORECASE | re.DOTALL,
)
#: A sign starts a formula, even in `-ae`, unless only a number or nothing comes after it.
_FORMULA: Final = re.compile(rf"\s*(?![+-]+\s*$|[+-]\d+(?:[.,]\d+)?\s*$){_SIGN}")


def inert(text: str) -> str:
    """For a file that people read, and that never comes back: only a formula is guarded."""
    return f"'{text}" if _FORMULA.match(text) else text


def guarded(text: str) -> str:
    return f"'{text}" if _at_risk(text.lstrip("'")) else text


def unguarded(text: str) -> str:
    """Any other apostrophe belongs to the text."""
    return text[1:] if text.startswith("'") and _at_risk(text.lstrip("'")) else text


def _at_risk(text: str) -> bool:
    return bool(_NOT_TEXT.fullmatch(text) or ERROR.fullmatch(text))
