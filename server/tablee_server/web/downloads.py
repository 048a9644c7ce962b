"""Files as answers."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Final

from flask import Response

from tablee_printables.qr import qr_svg
from tablee_printables.spreadsheets.formulas import inert
from tablee_printables.spreadsheets.writing import Heading, Rows, csv_bytes, xlsx_bytes

Cell = str | int | datetime | None
WORKBOOK: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def csv_download(rows: Iterable[Iterable[Cell]], name: str, language: str) -> Response:
    return download(csv_bytes(rows, language, inert), name, "text/csv")


def workbook_download(tabs: Mapping[str, tuple[Sequence[Heading], Rows]], name: str) -> Response:
    return download(xlsx_bytes(tabs), name, WORKBOOK)


def pdf_download(content: bytes, name: str) -> Response:
    return download(content, name, "application/pdf", "inline")


def qr_picture(text: str) -> Response:
    return Response(qr_svg(text), mimetype="image/svg+xml")


def download(
    content: bytes | Iterable[bytes], name: str, kind: str, disposition: str = "attachment"
) -> Response:
    response = Response(content, mimetype=kind)
    response.headers.set("Content-Disposition", disposition, filename=name)
    return response
