"""CSV files, workbooks and PDFs as answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Final

from flask import Response

from tablee_printables.press.unprintable import OutOfOrder, Unprintable
from tablee_printables.spreadsheets.formulas import inert
from tablee_printables.spreadsheets.writing import Heading, Rows, csv_bytes, xlsx_bytes
from tablee_server.errors import Malformed, Unavailable
from tablee_server.views.translators import translator_for
from tablee_server.web import identity

Cell = str | int | datetime | None
_WORKBOOK: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def csv_download(rows: Iterable[Iterable[Cell]], name: str, language: str) -> Response:
    return _attachment(csv_bytes(rows, language, inert), name, "text/csv")


def workbook_download(tabs: Mapping[str, tuple[Sequence[Heading], Rows]], name: str) -> Response:
    return _attachment(xlsx_bytes(tabs), name, _WORKBOOK)


def _attachment(content: bytes, name: str, kind: str) -> Response:
    response = Response(content, mimetype=kind)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def pdf_download(content: bytes, name: str) -> Response:
    response = Response(content, mimetype="application/pdf")
    response.headers.set("Content-Disposition", "inline", filename=name)
    return response


@contextmanager
def refusing_unprintable() -> Iterator[None]:
    try:
        yield
    except Unprintable as error:
        kind = Unavailable if isinstance(error, OutOfOrder) else Malformed
        raise kind(error.code, **error.worded(translator_for(identity.language()))) from error
