"""Wording: a message's key and values become a sentence in one language, for one table.

A message names how each value reads: `{seat:seat}`, `{to:account}`, `{amount:money}`,
`{winners:seats}`, `{reason:reason}`, `{count:one thing|several things}`. A capital, as in
`{from:Account}`, starts a sentence. `{colour:band.}` is the message `band.` and the value.
The result is plain text, which pages escape. Only a translator that is `marking` a game's words
adds anything to it, and `{place:word}` then marks a value that is one of them.

It is not gettext or Fluent because most of it would remain: seats, accounts and money are worded
from the table, and French elides before a name ("d’Inès"). Babel does numbers, lists and dates.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from copy import copy
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import Decimal
from functools import cache, lru_cache
from string import Formatter
from typing import Any, Self

from babel import Locale
from babel.dates import format_date, format_datetime
from babel.lists import format_list
from babel.numbers import format_decimal

from tablee_templates.glossary import Glossary, glossary_of, unmarked
from tablee_templates.messages import messages

_locale = lru_cache(Locale.parse)
#: "que Inès" becomes "qu’Inès". Names in H and Y go either way, and are left alone.
_ELIDED = re.compile(r"\b(d|qu)e $")
_VOWEL = re.compile("[aeiouàâéèêîïôûœ]", re.IGNORECASE)
_FIRST_BACKWARDS = "\u0590"
#: From where each scale is used, its letter, and its worth.
_SCALES = ((10**6, "M", 10**6), (10**5, "k", 10**3))
#: "2 M M" would say nothing to those whose money is called M.
_LIKE_A_SCALE = re.compile(r"[km]\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _number(value: int | Decimal, language: str) -> str:
    # The narrow space that French asks for is too thin to see across a room.
    return format_decimal(value, locale=language).replace("-", "−").replace("\u202f", "\u00a0")


@lru_cache(maxsize=4096)
def _is_one(count: int, language: str) -> bool:
    return _locale(language).plural_form(count) == "one"


@cache
def _parsed(message: str) -> tuple[tuple[str, str | None, str], ...]:
    return tuple((text, name, spec or "") for text, name, spec, _ in Formatter().parse(message))


def _isolated(name: str) -> str:
    """A right-to-left name must not drag the figures beside it along."""
    if max(name, default="") < _FIRST_BACKWARDS:
        return name
    backwards = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"\u2068{name}\u2069" if backwards else name


class Translator:
    def __init__(
        self,
        language: str,
        names: Mapping[int, str] | None = None,
        currency: str = "plain",
        currency_name: str = "",
        zone: tzinfo | None = None,
    ) -> None:
        self.language = language
        #: The reader's time zone; if unknown, this machine's.
        self.zone = zone
        self.currency = currency
        self._currency_name = currency_name
        self._names = names or {}
        self._messages = messages(language)
        self.glossary: Glossary | None = None

    def marking(self, game: str) -> Self:
        """A copy for the screens on which this game's own words can be tapped."""
        marking = copy(self)
        marking.glossary = glossary_of(game, self.language)
        return marking

    def _marked(self, message: str) -> str:
        return self.glossary.marked(message) if self.glossary else message

    def __call__(self, key: str, /, **values: Any) -> str:
        sentence = ""
        for literal, name, spec in _parsed(self._marked(self._messages[key])):
            worded = self._worded(values[name], spec) if name else ""
            if literal.endswith("e ") and self.language == "fr" and _VOWEL.match(unmarked(worded)):
                literal = _ELIDED.sub(r"\1’", literal)
            sentence += literal + worded
        return sentence

    def knows(self, key: str) -> bool:
        return key in self._messages

    def _worded(self, value: Any, spec: str) -> str:
        if "|" in spec:
            one, several = spec.split("|")
            return one if _is_one(value, self.language) else several
        if spec.endswith("."):
            return self(f"{spec}{value}")
        match spec:
            case "seat":
                return self.seat(value)
            case "seats":
                return self.listed(map(self.seat, value))
            case "list":
                return self.listed(map(str, value))
            case "account" | "Account":
                return self.account(value, capital=spec == "Account")
            case "money":
                return self.money(value)
            case "word":
                return self.word(value)
            case "reason":
                return f" ({self.reason(value)})" if value else ""
        return self.number(value) if isinstance(value, int) else _isolated(str(value))

    def word(self, name: str) -> str:
        """The name of a square or a deck, which may be one of the game's own words."""
        return _isolated(self.glossary.marked_if_word(name) if self.glossary else name)

    def seat(self, seat: int) -> str:
        name = self._names.get(seat)
        return self("word.former_seat") if name is None else _isolated(name)

    def account(self, account: str, *, capital: bool = False) -> str:
        kind, _, seat = account.partition(":")
        if seat:
            return self.seat(int(seat))
        key = f"account.{kind}"
        name = self._messages.get(f"{key}_{self.currency}") or self._messages[key]
        return self._marked(name[0].upper() + name[1:] if capital else name)

    def reason(self, reason: str, deed: str | None = None) -> str:
        """One of our words is translated; a user's own stays as it is."""
        why = self._marked(self._messages.get(f"reason.{reason}", "")) or _isolated(reason)
        return f"{why} · {_isolated(deed)}" if deed else why

    def number(self, value: int) -> str:
        return _number(value, self.language)

    @property
    def has_scales(self) -> bool:
        """Whether this money may be counted in k and M."""
        return not _LIKE_A_SCALE.match(self._currency_name)

    def brief(self, amount: int, *, rounded: bool = False) -> str:
        """As in `150 k` or `1,25 M`. If that is not exact, in full, or else `rounded` down."""
        for least, letter, scale in _SCALES:
            if abs(amount) >= least and self.has_scales:
                hundredths, rest = divmod(abs(amount) * 100, scale)
                if rest and not rounded:
                    break
                figure = _number(Decimal(hundredths).copy_sign(amount) / 100, self.language)
                return f"{'≈' * bool(rest)}{figure}\u00a0{letter}"
        return self.number(amount)

    def unit(self, amount: int) -> str:
        """The name of the smallest coin, to stand beside a figure."""
        return unmarked(self._coin(amount))

    def _coin(self, amount: int) -> str:
        if self.currency == "plain":
            return _isolated(self._currency_name)
        return self(f"money.{self.currency}", count=amount)

    def money(self, amount: int) -> str:
        if self.currency != "roman" or abs(amount) < 2:
            return f"{self.brief(amount)}\u00a0{self._coin(amount)}".strip()
        if amount < 0:
            return f"−{self.money(-amount)}"
        gold, silver = divmod(amount, 2)
        aurei = f"{self.number(gold)}\u00a0{self('money.aureus', count=gold)}"
        return self.listed([aurei, self.money(silver)]) if silver else aurei

    def listed(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=_locale(self.language))

    def day(self, moment: datetime) -> str:
        return format_datetime(self.local(moment), self("format.day"), locale=self.language)

    def calendar_day(self, day: date) -> str:
        return format_date(day, "long", locale=self.language)

    def date(self, moment: datetime) -> str:
        return self.calendar_day(self.local(moment))

    def hour(self, moment: datetime) -> str:
        return f"{self.local(moment):%H:%M}"

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self.zone)

    @property
    def offset(self) -> int:
        """How many minutes the reader's clock is ahead of UTC."""
        return (self.local(datetime.now(UTC)).utcoffset() or timedelta()) // timedelta(minutes=1)
