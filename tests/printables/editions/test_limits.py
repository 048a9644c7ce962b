"""Real use is far below each limit, and a small file cannot make us read a huge one."""

import io
import struct

import pillow_heif
import pytest
from PIL import Image, ImageFile

from tablee_printables.editions.reading import read_files, read_path
from tablee_printables.spreadsheets import limits
from tablee_printables.spreadsheets.pictures import checked_picture
from tablee_server.registry import LAYOUTS
from tablee_templates.translator import Translator
from tests.support.editions import (
    edition_of,
    keys,
    ods,
    ods_cell,
    ods_row,
    photo,
    questions_csv,
    read,
    unzipped,
    xlsx,
    zipped,
)

pytestmark = pytest.mark.usefixtures("caps")
HEADER = ["Question", "Réponse"]
BILLION = 10**9


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_two_thousand_questions_are_read_from_a_workbook(workbook):
    rows = [line.split(";") for line in questions_csv(2000).splitlines()]
    questions = edition_of("monovide", workbook(Quiz=rows)).questions
    assert (len(questions), questions[-1].answer) == (2000, "Réponse 2000")


def test_a_table_may_reach_the_limit_and_not_pass_it():
    assert len(edition_of("monovide", questions_csv(limits.ROWS)).questions) == limits.ROWS
    (problem,) = read("monovide", questions_csv(limits.ROWS + 1)).problems
    assert problem.worded(Translator("en")) == (
        "mine.csv: There are too many rows: the limit is 5,000 for each table."
    )


def sheet_of(rows):
    """An xlsx file with this XML under its header."""
    files, path = unzipped(xlsx(Quiz=[HEADER])), "xl/worksheets/sheet1.xml"
    sheet = files[path].decode().replace("</sheetData>", f"{rows}</sheetData>")
    return zipped(files | {path: sheet})


def repeated(cell, columns, rows):
    cells = [ods_cell(cell, f'table:number-columns-repeated="{columns}"')]
    return ods(Quiz=ods_row(cells, f'table:number-rows-repeated="{rows}"'))


def entities():
    """Ten lines of XML that stand for a billion letters."""
    files = unzipped(ods(Quiz=[["here"]]))
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    content = files["content.xml"].decode().replace("here", "&e9;")
    return zipped(files | {"content.xml": f'<!DOCTYPE x [<!ENTITY e0 "a">{growing}]>{content}'})


BEYOND = [
    ("limit.upload", lambda: bytes(limits.UPLOAD + 1)),
    ("limit.text", lambda: b"a" * (limits.TEXT + 1)),
    ("limit.text", lambda: repeated("a" * 2000, 100, 5000)),
    ("limit.unpacked", lambda: zipped({"a.csv": bytes(limits.UNPACKED + 1)})),
    ("limit.xml", lambda: sheet_of(" " * limits.XML)),
    ("limit.files", lambda: zipped({f"{n}.png": "" for n in range(limits.FILES + 1)})),
    ("limit.sheets", lambda: ods(**{f"F{n}": [] for n in range(limits.SHEETS + 1)})),
    ("limit.rows", lambda: repeated("a", 1, BILLION)),
    ("limit.columns", lambda: repeated("a", BILLION, 1)),
    ("limit.columns", lambda: "Question;Réponse\n" + "a;" * 101),
    ("limit.cells", lambda: "Question;Réponse\n" + ('"";' * 999 + "\n") * 1002),
    ("cell.too_long", lambda: f"Question;Réponse\n{'a' * 2001};b"),
    ("file.damaged", lambda: sheet_of(f'<row r="{BILLION}"/>')),
    ("file.damaged", entities),
    ("file.not_a_table", lambda: zipped({"a.xlsx": zipped({"b.xlsx": zipped({})})})),
]


@pytest.mark.parametrize(("cause", "file"), BEYOND, ids=[cause for cause, _ in BEYOND])
def test_beyond_a_limit_a_file_is_refused_with_its_cause(cause, file):
    assert keys(read("monovide", file()).problems) == [cause]


def test_blank_cells_that_fill_a_whole_sheet_count_for_nothing():
    blank = '<table:table-cell table:number-columns-repeated="16384"/>'
    rows = [ods_row([*map(ods_cell, row), blank]) for row in (HEADER, ["Qui ?", "Io"])]
    filler = ods_row([blank], 'table:number-rows-repeated="1048574"')
    assert len(edition_of("monovide", ods(Quiz="".join(rows) + filler)).questions) == 1


def test_a_folder_is_weighed_before_it_is_read(tmp_path):
    with (tmp_path / "film.mp4").open("wb") as film:
        film.truncate(limits.UPLOAD + 1)
    assert keys(read_path(LAYOUTS["monovide"], tmp_path).problems) == ["limit.upload"]


def with_picture(name, content, cell=None):
    table = f"Texte;Effet;Image\nZut;rien;{cell or name}".encode()
    return read_files(LAYOUTS["monovide"], [("fortuna.csv", table), (f"images/{name}", content)])


def heic():
    file = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (64, 48), "red")).save(file)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "gif", "bmp", "heic", "avif"])
def test_a_picture_sent_along_is_found_by_its_name(kind):
    content = heic() if kind == "heic" else photo((64, 48), kind=kind)
    reading = with_picture(f"Été.{kind}", content, cell="été")
    kept = Image.open(io.BytesIO(reading.pictures[reading.edition.fortuna[0].picture]))
    assert (kept.format in ("PNG", "JPEG"), kept.size) == (True, (64, 48))
    assert kept.getpixel((9, 9))[0] > 240


def test_a_photo_is_turned_upright_made_small_and_forgets_where_it_was_taken():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "12 rue des Lilas"})
    code, kept = checked_picture("a.jpg", photo((3000, 1500), exif=exif))
    assert Image.open(io.BytesIO(kept)).size == (500, 1000)
    assert b"Lilas" not in kept
    assert checked_picture("a.jpg", kept) == (code, kept)


def test_a_photo_is_turned_upright_even_if_a_tag_has_the_wrong_type():
    # Orientation is 6, and XResolution, which should be a ratio, is the text "72".
    tags = struct.pack("<HHII", 0x0112, 3, 1, 6) + struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    _, kept = checked_picture("a.jpg", photo((60, 30), exif=exif))
    assert Image.open(io.BytesIO(kept)).size == (30, 60)


def test_a_phones_largest_photo_is_taken():
    file = io.BytesIO()
    Image.new("L", (8160, 6144)).save(file, "JPEG")
    _, kept = checked_picture("a.jpg", file.getvalue())
    assert Image.open(io.BytesIO(kept)).size == (1000, 753)


@pytest.mark.parametrize("encoding", ["cp850", "utf-8"], ids=["Windows", "macOS"])
def test_a_picture_is_found_in_a_zip_that_does_not_say_how_it_spells_names(encoding):
    name = "Île.png".encode(encoding)
    table, stand_in = "Texte;Effet;Image\nZut;rien;Île.png", "X" * len(name)
    archive = zipped({"fortuna.csv": table, stand_in: photo((8, 8), kind="PNG")})
    reading = read("monovide", archive.replace(stand_in.encode(), name), "mine.zip")
    assert list(reading.pictures) == [reading.edition.fortuna[0].picture]


def test_a_picture_cut_short_is_refused_even_after_printing(monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    assert keys(with_picture("a.jpg", photo()[:-2000]).problems) == ["cell.picture_refused"]


def test_a_picture_that_is_too_large_or_could_hold_a_script_is_refused():
    huge = io.BytesIO()
    Image.new("1", (9000, 8000)).save(huge, "PNG")
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
    for name, content, why in (("a.png", huge.getvalue(), "65 million"), ("a.svg", svg, "not a")):
        (problem,) = with_picture(name, content).problems
        assert (problem.row, problem.column) == (2, "C")
        assert why in problem.message(Translator("en"))
