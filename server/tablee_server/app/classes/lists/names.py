"""Telling a given name from a family name."""

import re
from typing import Final

from tablee_printables.spreadsheets.names import fold

WORD: Final = re.compile(r"[^\W\d_]{2}")
#: A school year or a form, as in `6e B`, `5A`, `CM2` or `Year 7`.
FORM: Final = re.compile(
    r"\b(?:\d{1,2} ?(?i:i?[eè]me|[eè]re|nde?|re|th|[eè°ᵉ])(?: ?[A-Z\d])?|\d{1,2} ?[A-Z]"
    r"|C[EM][12]|(?i:terminale|year \d+|grade \d+))(?![\w'’-])"
)
CIVILITY: Final = re.compile(
    r"^(?:M|(?i:m\.|mm\.|(?:mmes?|mlle|mrs?|ms|miss|dr|monsieur|madame|mademoiselle)\.?)) +"
)
_ADDRESS: Final = re.compile(r"(?<![^\s@])([^\s@]++)@\S+")
_DATE: Final = re.compile(r"\(?\b\d{1,4}[/.-]\d\d?[/.-]\d{1,4}\b\)?")
_REMARK: Final = re.compile(r"\([^()]*\)")
_DASH: Final = re.compile(r" [-–—] ")
#: As in `Smith, John`.
_FAMILY_FIRST: Final = re.compile(r"([^\W\d][^,\d()]*), ([^\W\d][^,\d()]*)")
_SEX: Final = re.compile(r" (?i:f[ée]minin|masculin|female)$")
#: Before capitals, as in `McDONALD` or `d'ARC`.
_PREFIX: Final = re.compile(r"^(?:Ma?c|[dl]['’]|(?i:[ae]l|ben|a[iï]t)-|Le|De|Di)")
#: These are given names too.
_TWO_WAY_PARTICLES: Final = frozenset(("al", "ben", "mac", "van"))
_PARTICLES: Final = _TWO_WAY_PARTICLES | {
    "abd", "ait", "bin", "da", "das", "de", "del", "della", "den", "der", "des", "di", "do", "dos",
    "du", "el", "la", "le", "les", "mc", "ould", "saint", "st", "von",
}  # fmt: skip


def split(text: str) -> tuple[str, str]:
    """A family name is known by its capitals. With none, the whole name stands as the given."""
    if address := _ADDRESS.fullmatch(text.strip()):
        return " ".join(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", address[1])).title(), ""
    text = _without_note(_ADDRESS.sub("", _DATE.sub("", text)))
    words = _words(FORM.sub("", _REMARK.sub("", text)))
    capitals = [index for index, word in enumerate(words) if _in_capitals(word)]
    family = set(capitals)
    for index in reversed(range(max(capitals, default=0))):
        is_last_left = len(family) + 1 == len(words)
        particles = _PARTICLES - _TWO_WAY_PARTICLES if is_last_left else _PARTICLES
        if index + 1 in family and fold(words[index]) in particles:
            family.add(index)
    given = " ".join(word for index, word in enumerate(words) if index not in family)
    if not (family and WORD.search(given)):
        return " ".join(_words(FORM.sub("", text))), ""
    return given, " ".join(words[index] for index in sorted(family))


def parts_of(name: str) -> tuple[str, str]:
    """For a text that is known to be one name, whose comma therefore follows the family name."""
    given, family = split(name)
    listed = None if family else _FAMILY_FIRST.fullmatch(name)
    return (listed[2], listed[1]) if listed else (given, family)


def is_family_name(text: str) -> bool:
    return any(map(_in_capitals, text.split())) and not split(text)[1]


def halves(whole: str) -> tuple[str, str]:
    """Where a name is likeliest to be cut, whichever part comes first."""
    words = whole.split()
    inner = (n for n in range(1, len(words) - 1) if fold(words[n]) in _PARTICLES)
    cut = len(words) - 1 if whole and fold(words[0]) in _PARTICLES else next(inner, -1)
    return " ".join(words[:cut]), " ".join(words[cut:])


def may_be_cut_wrong(family: str) -> bool:
    """In `Thi Van NGUYEN` and `Sam Ben ALI`, the middle word could go either way."""
    first = family.partition(" ")[0]
    return " " in family and not first.isupper() and fold(first) in _TWO_WAY_PARTICLES


def _without_note(text: str) -> str:
    """A note such as `PAP` or `redouble` follows a dash. So may the rest of a double name."""
    name, *rest = _DASH.split(text, maxsplit=1)
    words = name.split()
    is_complete = len(words) > 1 and any(map(_in_capitals, words)) and not _in_capitals(words[-1])
    return name if rest and is_complete and not rest[0].istitle() else text


def _words(text: str) -> list[str]:
    words = [word for word in text.replace(",", " ").split() if word not in ("-", "–", "—")]
    if words and len(words[-1]) > 2:
        words[-1] = words[-1].removesuffix(".")
    return _SEX.sub("", " ".join(words)).split()


def _in_capitals(word: str) -> bool:
    return any(part.isupper() and WORD.search(part) for part in (word, _PREFIX.sub("", word)))
