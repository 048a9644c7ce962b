"""What the editor asks about an edition that is not saved yet. Workers do all the reading."""

from typing import Final, Literal

from flask import Blueprint
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from tablee_printables.orders import preview_piece
from tablee_printables.press.options import Options
from tablee_printables.press.unprintable import Unprintable
from tablee_server.editor import jobs, previews, uploads
from tablee_server.editor.drafts import DraftReport, complete
from tablee_server.editor.misprints import proofread
from tablee_server.editor.openmoji import Emoji, drawings
from tablee_server.engine.fields import Number
from tablee_server.errors import NotAmong, Refusal
from tablee_server.simulation.trial import Trial
from tablee_server.web import locale
from tablee_server.web.api.operations import Created, operation
from tablee_server.web.identity import space
from tablee_server.web.routes.editions.bodies import (
    DraftFile,
    Files,
    Form,
    Tables,
    WithTables,
    draft_of,
)

_IMPORTS: Final = {"replace": uploads.replace_tables, "add": uploads.add_rows}

routes = Blueprint("drafts", __name__)


class TablesAlone(Struct, forbid_unknown_fields=True):
    tables: Tables


class Check(TablesAlone):
    #: A table and a row, from 0, whose card to draw. With none, every card is proofread.
    card: tuple[str, Number] | None = None


class Upload(Struct):
    file: Files


class DraftUpload(Upload):
    draft: DraftFile = UNSET
    table: str | None = None
    mode: Literal["replace", "add"] = "replace"


class CheckedDraft(DraftReport, omit_defaults=False):
    #: A JPEG.
    card: bytes | UnsetType = UNSET
    unprintable: str | UnsetType = UNSET


class WordedTrial(Trial, frozen=True):
    message: str


class Drawings(Struct):
    pictures: list[Emoji]


class AddedPicture(Struct):
    picture: str


@routes.post("/drafts/<game>/check")
@operation()
def check(game: str, wanted: WithTables[Check]) -> CheckedDraft:
    """Find a draft's problems, and draw one of its cards. For the owner."""
    draft = draft_of(game, wanted.tables)
    if wanted.card is None:
        return CheckedDraft(**asdict(space().jobs["work"].run(proofread, draft)[0]))
    report, art, codes = space().jobs["work"].run(previews.check, draft, wanted.card)
    answer = CheckedDraft(**asdict(report))
    if art:
        say, pictures = locale.translator(), space().pictures.gather(codes)
        arguments = (game, art, Options(language=say.language), (*pictures.items(),))
        # The problems are worth having even when the card cannot be drawn.
        try:
            answer.card, errors = space().jobs["work"].run(preview_piece, *arguments)
            if errors:
                answer.unprintable = " ".join(error.message(say) for error in errors)
        except Unprintable as error:
            answer.unprintable = error.message(say)
        except Refusal as refusal:
            answer.unprintable = refusal.worded(say)
    return answer


@routes.post("/drafts/<game>/complete")
@operation()
def complete_tables(game: str, wanted: WithTables[TablesAlone]) -> DraftReport:
    """Give all the tables that follow from these. For the owner."""
    return space().jobs["work"].run(complete, draft_of(game, wanted.tables))


@routes.post("/drafts/<game>/trial")
@operation()
def trial(game: str, wanted: WithTables[TablesAlone]) -> WordedTrial:
    """Have simulated players try a draft. For the owner."""
    tried = space().jobs["work"].run(jobs.try_out, draft_of(game, wanted.tables))
    return WordedTrial(**asdict(tried), message=tried.worded(locale.translator()))


@routes.post("/drafts/<game>/read")
@operation()
def read(game: str, upload: Form[DraftUpload]) -> DraftReport:
    """Read files into a draft's tables. For the owner."""
    draft = draft_of(game, b"{}" if upload.draft is UNSET else upload.draft)
    keys = [known.key for known in draft.layout.tables]
    if upload.table not in (None, *keys):
        raise NotAmong("field_invalid", field="table", allowed=keys)
    job = _IMPORTS[upload.mode]
    report, pictures = space().jobs["work"].run(job, draft, upload.file, upload.table)
    space().pictures.add(pictures.values())
    return report


@routes.get("/pictures")
@operation()
def openmoji() -> Drawings:
    """List OpenMoji's pictures. For the owner."""
    return Drawings(space().jobs["work"].run(drawings, locale.language()))


@routes.post("/pictures")
@operation()
def add_picture(upload: Form[Upload]) -> Created[AddedPicture]:
    """Store a picture for an edition. For the owner."""
    name, content = upload.file[0]
    fitted = space().jobs["work"].run(jobs.fit_picture, name, content, locale.language())
    return Created(AddedPicture(space().pictures.add([fitted])[0]))
