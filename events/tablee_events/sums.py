"""Sums as people type them: `1 400`, `150k`, `1,5 M`, `200 €`. A doubtful one is refused."""

import re
import unicodedata
from fractions import Fraction
from typing import Final, Literal

from tablee_events.money import Currency

LARGEST_SUM: Final = 1_000_000_000

_PLAIN: Final = re.compile(
    r"(\d{1,15}|(?!0)\d{1,3}(?:(?:[\s,]\d{3}){1,4}|(?:\.\d{3}){2,4}))(?:[.,]00?)?"
)
_SCALED: Final = re.compile(r"(\d{1,12}|(?!0)\d{1,3}(?:\s\d{3}){1,3})(?:[.,](\d{1,9}))?\s*(\D+)")
_SCALES: Final = {"k": 10**3, "mille": 10**3, "m": 10**6, "million": 10**6, "millions": 10**6}
#: Each holds the names of one currency.
_SYNONYMS: Final = (
    {"€", "euro", "euros", "eur"},
    {"$", "dollar", "dollars"},
    {"£", "pound", "pounds", "livre", "livres"},
    {"dinar", "dinars"},
    {"roman", "sesterce", "sesterces", "sestertius", "sestertii"},
)


class BadSum(ValueError):
    def __init__(self, why: Literal["not_whole", "ambiguous", "other_currency"]) -> None:
        super().__init__(why)
        self.why = why


def read_sum(text: str, currency: Currency | None = None) -> int:
    figure = without_currency(text, currency)
    if plain := _PLAIN.fullmatch(figure):
        return _digits(plain[1])
    scaled = _SCALED.fullmatch(figure)
    if not scaled or scaled[3] not in _SCALES:
        raise BadSum("other_currency" if currency and _signs_in(figure) else "not_whole")
    whole, decimals, scale = _digits(scaled[1]), scaled[2] or "", _SCALES[scaled[3]]
    shifted = _digits(f"{whole}{decimals}") * scale
    # In `1,500 k`, the comma may mark decimals or thousands.
    if len(decimals) == 3 and 0 < whole < 1000 and shifted <= LARGEST_SUM:
        raise BadSum("ambiguous")
    amount = Fraction(shifted, 10 ** len(decimals))
    if amount.denominator != 1:
        raise BadSum("not_whole")
    return int(amount)


def without_currency(text: str, currency: Currency | None) -> str:
    """In lower case. Money that has no name goes by any sign.

    The name goes before a scale is looked for, so `200 M` is 200 where the money is called M.
    """
    text = text.strip().casefold()
    if currency is None:
        return text
    name = currency.name.casefold() if currency.kind == "plain" else currency.kind
    names = next((one for one in _SYNONYMS if name in one), {name} if name else _signs_in(text))
    for one in sorted(names, key=len, reverse=True):
        if not any(map(str.isdecimal, one)) and (text.endswith(one) or text.startswith(one)):
            return (text.removesuffix(one) if text.endswith(one) else text[len(one) :]).strip()
    return text


def _signs_in(text: str) -> set[str]:
    return {sign for sign in text if unicodedata.category(sign) == "Sc"}


def _digits(figure: str) -> int:
    return int("".join(filter(str.isdecimal, figure)))
