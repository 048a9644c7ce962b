"""Things that an owner would upload, and short ways to read them."""

import csv
import io
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from PIL import Image

from tablee_printables.editions.reading import read_files
from tablee_server.registry import LAYOUTS


def photo(size=(1500, 1000), colour="red", kind="JPEG", **settings):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **settings)
    return file.getvalue()


def questions_csv(count):
    rows = (f"Que dit le vers {n} ?;Réponse {n}\n" for n in range(1, count + 1))
    return "Question;Réponse\n" + "".join(rows)


def delimited(rows, separator=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().replace("\r\n", "\n").replace("\n", end)


def zipped(files, compression=ZIP_DEFLATED):
    file = io.BytesIO()
    with ZipFile(file, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx(**tabs):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ods_cell(value, attributes=""):
    kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
    return f"<table:table-cell office:value-type={kind} {attributes}>{lines}</table:table-cell>"


def ods_row(cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def ods(**tabs):
    """A tab is a list of rows, or their XML."""
    spaces = " ".join(
        f'xmlns:{space}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
        for space in ("office", "table", "text")
    )
    tables = "".join(
        f'<table:table table:name="{name}">'
        + (rows if isinstance(rows, str) else "".join(ods_row(map(ods_cell, r)) for r in rows))
        + "</table:table>"
        for name, rows in tabs.items()
    )
    content = f"<office:document-content {spaces}>{tables}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content})


def read(game, content, name="mine.csv", **settings):
    content = content.encode() if isinstance(content, str) else content
    return read_files(LAYOUTS[game], [(name, content)], **settings)


def edition_of(game, content, name="mine.csv", **settings):
    reading = read(game, content, name, **settings)
    assert reading.problems == [], reading.problems
    return reading.edition


def places(remarks):
    return [(one.key, one.row, one.column) for one in remarks]


def keys(remarks):
    return [one.key for one in remarks]
