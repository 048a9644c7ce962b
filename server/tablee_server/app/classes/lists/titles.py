"""Knowing what surrounds a list: its title, its teacher, its total, an email's greeting."""

import re
from typing import Final

from tablee_printables.spreadsheets.names import fold
from tablee_server.app.classes.lists.names import FORM


def _folded(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


_STAFF: Final = _folded(
    "professeur professeure professeurs prof profs enseignant enseignante enseignants pp cpe aesh"
    " délégués déléguées absents teacher teachers tutor"
)
_COUNTED: Final = _folded(
    "élèves inscrits inscrites filles garçons enfants présents pupils students girls boys children"
)
#: A line that begins with one of these is nobody's name.
_SURE: Final = (
    _STAFF
    | _COUNTED
    | _folded(
        "académie année classe collège discipline école édité éditée édition effectif effectifs"
        " établissement imprimé imprimée institution liste lycée matière moyenne nombre objet"
        " option semestre signature total totaux trimestre bonjour bonsoir voici"
        " class list printed roster school subject term year hello thanks"
    )
)
_GROUPS: Final = _folded("table groupe équipe îlot group team")
#: These are names too, so the rest of the line must not look like one.
_LIKELY: Final = _GROUPS | _folded(
    "allemand anglais atelier cours cp date espagnol français géographie grec histoire italien"
    " latin latinistes lca lettres mathématiques maths musique niveau page salle sciences séance"
    " section sixième cinquième quatrième troisième seconde première svt"
    " bien bonne cher chers chère chères merci"
    " lundi mardi mercredi jeudi vendredi monday tuesday wednesday thursday friday"
    " english form french grade history room dear here hi thank"
)
_TOKEN: Final = re.compile(r"[^\W_]+")
_FAREWELL: Final = re.compile(r"--|.*\b(?:cordialement|amicalement|regards)\W*", re.IGNORECASE)


def is_title(text: str) -> bool:
    """Whether it is plainly no pupil's name."""
    words = _TOKEN.findall(FORM.sub(" 0 ", text))
    wordy = [word for word in words if not word[0].isdigit()]
    counted = len(wordy) < len(words)
    is_sentence = text.endswith((":", "!", "?")) or "©" in text
    if is_sentence or all(counted and len(word) == 1 for word in wordy):
        return True
    first, *others = wordy
    if fold(first) in _SURE or (counted and not _COUNTED.isdisjoint(map(fold, wordy))):
        return True
    return fold(first) in _LIKELY and (":" in text or not any(map(_could_be_a_name, others)))


def may_be_a_name(title: str) -> bool:
    """As `Page` may, which `Page 2` may not."""
    words = _TOKEN.findall(title.lstrip("0123456789"))
    return bool(words) and fold(words[0]) in _LIKELY and all(map(str.isalpha, words))


def is_label(cell: str) -> bool:
    """As `Professeur` or `Total`, when what it announces is in the next cell."""
    words = _TOKEN.findall(cell.partition(":")[0])
    return bool(words) and fold(words[0]) in _SURE and all(map(str.islower, words[1:]))


def is_farewell(line: str) -> bool:
    return bool(_FAREWELL.fullmatch(line))


def introduces_pupils(lead: str, rest: str) -> bool:
    """Whether the words before a colon are followed by pupils' names."""
    words = [fold(word) for word in _TOKEN.findall(lead)]
    return _STAFF.isdisjoint(words) and ("," in rest or not _GROUPS.isdisjoint(words[:1]))


def _could_be_a_name(word: str) -> bool:
    return len(word) > 1 and not word.islower() and fold(word) not in _SURE | _LIKELY
