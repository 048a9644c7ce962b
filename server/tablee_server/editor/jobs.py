"""The editor's other long jobs. Each takes and gives only what pickles."""

from collections.abc import Mapping

from tablee_printables.editions.writing import as_xlsx, as_zip
from tablee_printables.spreadsheets.pictures import checked_picture
from tablee_printables.spreadsheets.remarks import Unreadable
from tablee_server.editor.drafts import EditionDraft
from tablee_server.errors import Malformed
from tablee_server.registry import LAYOUTS
from tablee_server.simulation.trial import Trial, trial
from tablee_templates.translator import Translator


def try_out(draft: EditionDraft) -> Trial:
    reading = draft.read()
    if reading.edition is None:
        raise Malformed("edition_faulty", count=len(reading.problems))
    return trial(draft.game, reading.edition)


def fit_picture(name: str, content: bytes, language: str) -> bytes:
    try:
        return checked_picture(name, content)[1]
    except Unreadable as refusal:
        reason = refusal.remark.worded(Translator(language))
        raise Malformed("picture_refused", reason=reason) from refusal


def export(
    game: str, edition: object, suffix: str, language: str, pictures: Mapping[str, bytes], name: str
) -> bytes:
    write = as_zip if suffix == "zip" else as_xlsx
    return write(LAYOUTS[game], edition, language, pictures, name)
