"""A workbook is read as its owner sees it, whichever program saved it."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from tablee_templates.translator import Translator
from tests.support.editions import (
    delimited,
    edition_of,
    ods,
    ods_cell,
    ods_row,
    places,
    read,
    unzipped,
    xlsx,
    zipped,
)

HEADER = ["Question", "Réponse"]
ROWS = [HEADER, ["Qui ?", "Io"], ["Où ?", "À Rome"], ["Quand ?", "Hier"]]


def saved(rows, change):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return file.getvalue()


def styled(value, style):
    return saved([HEADER, ["Combien ?", value]], lambda s: setattr(s["B2"], "number_format", style))


def answers(content):
    return [one.answer for one in edition_of("monovide", content, "mine.xlsx").questions]


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (10, '0" %"', "10 %"), (10, r"0\ \%", "10 %"), (0.1, "0%", "10 %"),
        (0.125, "0.0 %", "12,5 %"), (1 / 3, "# ?/?", "1/3"), (2.5, r"#\ ??/??", "2 1/2"),
        (1.5, "?/?", "3/2"), (0.5, "# ?/8", "4/8"), (3, "# ?/?", "3"),
        (43, '0" av. J.-C."', "43 av. J.-C."), (-43, '0;0" av. J.-C."', "43 av. J.-C."),
        (8, '"an "General', "an 8"), (7, "000", "007"), (3.14159, "0.00", "3,14"),
        (2.5, "0", "3"), (-2.5, "General", "-2,5"), (0.1 + 0.2, "General", "0,3"),
        (1400, r"#,##0.00\ [$€-40C];[Red]\-#,##0.00\ [$€-40C]", "1\u00a0400,00 €"),
        (12, '_-* #,##0\\ "km"_-', "12 km"), (1234567890123, "General", "1234567890123"),
    ],
)  # fmt: skip
def test_a_number_is_read_as_its_format_shows_it(value, style, shown):
    assert answers(styled(value, style)) == [shown]


@pytest.mark.parametrize("style", ["0.00E+00", '[>9]0" ans";0" an"', "00 00 00", '0,"k"'])
def test_a_format_that_cannot_be_followed_names_its_cell(style):
    problems = read("monovide", styled(1000, style)).problems
    assert places(problems) == [("cell.number_format", 2, "B")]


def test_a_sum_counts_by_its_value_however_it_is_shown():
    rows = [["Texte", "Montant", "Effet"], ["Zut", 1400, "payer"]]
    content = saved(rows, lambda s: setattr(s["B2"], "number_format", '#,##0.00" pièces"'))
    assert edition_of("monovide", content).fortuna[0].amount == 1400


@pytest.mark.parametrize(
    ("base", "run", "how", "shown"),
    [("10", "3", "superscript", "10³"), ("10", "-2", "superscript", "10⁻²"),
     ("CO", "2", "subscript", "CO₂"), ("XIX", "e", "superscript", "XIXe"),
     ("2", "n+1", "superscript", "2^(n+1)")],
)  # fmt: skip
def test_raised_and_lowered_signs_keep_their_meaning(base, run, how, shown):
    rich = CellRichText(base, TextBlock(InlineFont(vertAlign=how), run))
    assert answers(xlsx(Quiz=[HEADER, ["Combien ?", rich]])) == [shown]


def test_a_libreoffice_cell_is_read_as_it_shows():
    number = '<table:table-cell office:value-type="float" office:value="{}"><text:p>{}</text:p>'
    cells = [
        number.format(10, "10 %"),
        number.format(1 / 3, " 1/3"),
        number.format(43, "43 av. J.-C."),
        '<table:table-cell><text:p>10<text:span text:style-name="T1">3</text:span></text:p>',
    ]
    rows = [ods_row([ods_cell("Combien ?"), f"{cell}</table:table-cell>"]) for cell in cells]
    files = unzipped(ods(Quiz=ods_row(map(ods_cell, HEADER)) + "".join(rows)))
    style = (
        '<style:style xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"'
        ' style:name="T1"><style:text-properties style:text-position="super 58%"/></style:style>'
    )
    content = files["content.xml"].decode().replace("<table:table ", f"{style}<table:table ")
    assert answers(zipped(files | {"content.xml": content})) == [
        "10 %", "1/3", "43 av. J.-C.", "10³",
    ]  # fmt: skip


def hiding_a_row(kind):
    if kind == "xlsx":
        return saved(ROWS, lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True))
    hidden = f'table:visibility="{kind}"'
    rows = (ods_row(map(ods_cell, row), hidden * (n == 3)) for n, row in enumerate(ROWS, 1))
    return ods(Sheet="".join(rows))


@pytest.mark.parametrize("kind", ["xlsx", "collapse", "filter"])
def test_a_hidden_row_is_left_out_with_a_note(kind):
    assert answers(hiding_a_row(kind)) == ["Io", "Hier"]
    notes = [note.worded(Translator("en")) for note in read("monovide", hiding_a_row(kind)).notes]
    assert "Sheet, row 3: Ignored: 1 row is hidden (3)." in notes


def test_answers_that_were_hidden_from_the_class_are_still_read():
    content = saved(ROWS, lambda sheet: setattr(sheet.column_dimensions["B"], "hidden", True))
    assert answers(content) == ["Io", "À Rome", "Hier"]


@pytest.mark.parametrize("last", [1000, 6000])
def test_a_column_of_unticked_boxes_makes_no_rows(last):
    rows = [[*HEADER, "Vu"], ["Ovide est grec.", False, True], *[[None, None, False]] * last]
    assert answers(xlsx(Quiz=rows)) == ["FAUX"]
    assert answers(delimited(rows, ";").replace("False", "FAUX")) == ["FAUX"]


_TITLES = '<definedName name="_xlnm.Print_Titles" localSheetId="0">#N/A</definedName>'
ODDITIES = {
    "strict": {
        "schemas.openxmlformats.org/spreadsheetml/2006": "purl.oclc.org/ooxml/spreadsheetml",
        "schemas.openxmlformats.org/officeDocument/2006": "purl.oclc.org/ooxml/officeDocument",
    },
    "print titles": {"<definedNames />": f"<definedNames>{_TITLES}</definedNames>"},
    "font family": {'<family val="2" />': '<family val="34" />'},
    "empty fill": {"<fill><patternFill /></fill>": "<fill/>"},
    "relative paths": {'Target="/xl/': 'Target="'},
    "cells with no address": {' r="A2"': "", ' r="B2"': "", ' r="2"': ""},
}


@pytest.mark.parametrize("oddity", ODDITIES)
def test_what_other_programs_write_makes_no_difference(oddity):
    files = {name: content.decode() for name, content in unzipped(xlsx(Quiz=ROWS)).items()}
    for usual, odd in ODDITIES[oddity].items():
        assert any(usual in content for content in files.values())
        files = {name: content.replace(usual, odd) for name, content in files.items()}
    assert answers(zipped(files)) == ["Io", "À Rome", "Hier"]
