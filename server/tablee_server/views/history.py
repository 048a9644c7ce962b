"""A table's last moves in words, for the programs that are sent its view."""

from typing import Any, NamedTuple

from msgspec.structs import asdict

from tablee_projections.history import HistoryLine
from tablee_projections.table import Table
from tablee_server.views.translators import translator_for
from tablee_templates.translator import Translator


class WordedLine(HistoryLine, frozen=True):
    text: str


def in_words(told: HistoryLine, say: Translator) -> str:
    return " ".join(say(phrase.key, **phrase.values) for phrase in told.story)


class _Kept(NamedTuple):
    #: All that a sentence depends on, beside its line.
    grounds: object
    lines: dict[int, tuple[HistoryLine, WordedLine]]


class HistoryCache:
    """One table's. A move brings one new line, and to word the others again would add a tenth."""

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}

    def worded(self, table: Table[Any], language: str) -> list[WordedLine]:
        say = translator_for(language, table)
        grounds = table.roster, table.ledger and table.ledger.currency
        kept = self._kept.get(language)
        before, now = kept.lines if kept and kept.grounds == grounds else {}, {}
        for line in table.recent:
            told, worded = before.get(line.version, (None, None))
            if worded is None or told != line:
                worded = WordedLine(**asdict(line), text=in_words(line, say))
            now[line.version] = line, worded
        self._kept[language] = _Kept(grounds, now)
        return [worded for _, worded in now.values()]
