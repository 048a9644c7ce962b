"""Files as people really save them give the same edition, or a message that names the cause."""

import unicodedata
from datetime import date
from pathlib import Path

import pytest

from tablee_events.monovide.edition import Question
from tablee_printables.editions.reading import read_files
from tablee_server.registry import LAYOUTS
from tablee_templates.translator import Translator
from tests.support.editions import (
    delimited,
    edition_of,
    keys,
    ods,
    places,
    read,
    xlsx,
    zipped,
)

HEADER = ["Numéro", "Question", "Réponse", "Mauvaise réponse 1", "Livre"]
BODY = [
    [1, "Qui chante l’œuvre, d’Ovide ; et pour qui ?", "Orphée", "Icare", 10],
    [2, '"Carpe diem" veut dire…', "Cueille le jour", "", ""],
    [3, "Complète :\nà Thèbes naquit", "Bacchus", "Héraclès, « le fort »", 3],
]
ROWS = [HEADER, *BODY]
QUESTIONS = (
    Question(1, "Qui chante l’œuvre, d’Ovide ; et pour qui ?", "Orphée", ("Icare",), 10),
    Question(2, '"Carpe diem" veut dire…', "Cueille le jour"),
    Question(3, "Complète :\nà Thèbes naquit", "Bacchus", ("Héraclès, « le fort »",), 3),
)
CLEAN = delimited(ROWS)


def headed(header):
    return delimited([header.split("|"), *BODY])


FORMS = {
    "comma": CLEAN,
    "semicolon": delimited(ROWS, ";"),
    "tab": delimited(ROWS, "\t"),
    "declared separator": "sep=;\n" + delimited(ROWS, ";"),
    "UTF-8 with a BOM and CRLF": delimited(ROWS, end="\r\n").encode("utf-8-sig"),
    "UTF-16": delimited(ROWS, "\t", "\r\n").encode("utf-16"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows-1252 with semicolons": delimited(ROWS, ";", "\r\n").encode("cp1252"),
    "Windows-1252 with CR": delimited(ROWS, ";", "\r").encode("cp1252"),
    "accents apart from their letters": unicodedata.normalize("NFD", CLEAN),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.rstrip(),
    "a title": "Interrogation, 5e B\n\n" + CLEAN,
    "a title as a spreadsheet saves it": delimited([["Questions", "", "", "", ""], *ROWS], ";"),
    "empty rows": delimited([[], HEADER, [""] * 5, BODY[0], [], [" "], *BODY[1:], [""] * 9]),
    "empty columns": delimited([["", *row[:2], "", *row[2:], "", ""] for row in ROWS], ";"),
    "a separator after each row": delimited([HEADER, *([*row, ""] for row in BODY)]),
    "rows cut short": delimited([HEADER, BODY[0], BODY[1][:3], BODY[2]]),
    "columns in another order": delimited([row[::-1] for row in ROWS]),
    "an extra column": delimited([["Élève", *HEADER], *(["Léa", *row] for row in BODY)]),
    "no numbers": delimited([row[1:] for row in ROWS]),
    "headers in English": headed("Number|Question|Answer|Wrong answer 1|Book"),
    "headers in capitals": headed("NUMÉRO|QUESTION|RÉPONSE|MAUVAISE RÉPONSE 1|LIVRE"),
    "headers with no accents": headed("numero|question|reponse|mauvaise_reponse_1|livre"),
    "headers with stray spaces": headed(" N° |Question\u00a0:| Bonne  réponse|Faux 1 |Livre "),
    "cells with stray spaces": delimited([[f" {cell}\u00a0" for cell in row] for row in ROWS]),
    "headers repeated": delimited([HEADER, BODY[0], HEADER, *BODY[1:]]),
    "a zip": zipped({"5e/q.csv": CLEAN, "__MACOSX/5e/._q.csv": b"\0\5", "5e/.DS_Store": b"\0"}),
    "xlsx": xlsx(Feuil1=[["5e B"], [], *ROWS], Feuil2=[]),
    "ods": ods(Feuille1=[["5e B"], [], *ROWS]),
    "a workbook in a zip": zipped({"mine.xlsx": xlsx(Feuil1=ROWS)}),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_questions(form):
    assert edition_of("monovide", FORMS[form]).questions == QUESTIONS


def test_one_deck_in_three_encodings_gives_the_same_cards():
    text = "Un vœu ; l’âne, dit-on, paie."
    rows = [["Texte", "Effet", "Montant"], [text, "payer", 20]]
    files = (
        delimited(rows).encode(),
        delimited(rows, end="\r\n").encode("utf-8-sig"),
        delimited(rows, ";", "\r\n").encode("cp1252"),
    )
    ((card,),) = {edition_of("al-masjid", file, "destin.csv").destin for file in files}
    assert (card.text, card.effect, card.amount) == (text, "pay", 20)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "word", ["NOËL", "Daphné", "Égypte", "é", "À", "œ", "5 €", "½", "Žižek", "àâçéèêëîïôùû", "É… à"]
)
def test_however_short_a_file_its_letters_are_those_typed(word, encoding):
    (question,) = edition_of("monovide", f"Question;Answer\n?;{word}".encode(encoding)).questions
    assert question.answer == word


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("word", ["Daphné", "Thèbes", "fête"])
def test_an_older_encoding_is_refused_rather_than_misread(word, encoding):
    reading = read("monovide", f"Question;Answer\nQui ?;Io\nEt ?;{word}".encode(encoding))
    assert places(reading.problems) == [("file.unknown_encoding", 3, "")]


def test_all_that_is_guessed_or_left_out_is_said():
    rows = [["Ma classe"], ["Question", "Réponse", "Élève"], ["Où ?", "À Rome", "Léa"]]
    files = {"q.csv": delimited(rows, ";").encode("cp1252"), "a.docx": "", "b.csv": "x,y\n1,2"}
    notes = read("monovide", zipped(files | {"chat.png": "?"}), "tout.zip").notes
    assert [note.worded(Translator("en")) for note in notes if note.key != "read.kept"] == [
        "a.docx: Ignored: it is neither a table nor a picture.",
        "b.csv: Ignored: it is not one of this game’s tables.",
        "Pictures ignored, as no row names them: chat.png.",
        "q.csv: 1 row read for “Questions”.",
        "q.csv, row 1: Ignored, as it looks like a title: “Ma classe”.",
        "q.csv, column C (Élève): Ignored: this table has no such column.",
        "q.csv: 1 row with no number was numbered, starting at 1.",
    ]


def fine_of(amount):
    rows = [["Texte", "Effet", "Montant"], ["Zut", "payer", amount]]
    return read("al-masjid", delimited(rows, ";"), "foi.csv")


@pytest.mark.parametrize(
    "amount",
    ["1 400", "1\u00a0400", "1\u202f400", "1’400", "1400,00", "1400.0", "1 400,00", "1,400.00",
     "+1400", "1400 dinars", "1,400E+03"],
)  # fmt: skip
def test_a_number_is_read_however_it_is_written(amount):
    assert fine_of(amount).edition.foi[0].amount == 1400


@pytest.mark.parametrize(
    ("amount", "cause"),
    [("1,400", "ambiguous"), ("1.400", "ambiguous"), ("14,5", "not_whole"), ("1,4E+03", "rounded"),
     ("14 00", "not_a_number"), ("3 aurei", "not_a_number"), ("-5", "out_of_range"),
     ("#REF!", "error"), ("", "needs_amount")],
)  # fmt: skip
def test_a_doubtful_number_is_never_guessed(amount, cause):
    assert places(fine_of(amount).problems) == [(f"cell.{cause}", 2, "C")]


@pytest.mark.parametrize(
    ("kind", "colour"),
    [("lieu", "bleu ciel"), ("PLACE", "Sky Blue"), ("Propriete", "BLEU-CIEL"), ("place", "sky")],
)
def test_colours_and_kinds_are_read_in_either_language_and_any_case(kind, colour):
    rows = [
        ["Nom", "Type", "Couleur"],
        ["A", "DEPART"],
        *([f"L{n}", kind, colour] for n in range(11)),
    ]
    edition = edition_of("al-masjid", delimited(rows))
    assert [square.kind for square in edition.squares] == ["start", *["place"] * 11]
    assert {deed.colour for deed in edition.deeds} == {"sky"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("Question,Réponse\nQui, donc ?,Io\n", ("row.too_wide", 2, "C")),
        ("Question,Réponse,Faux\nOù ?,Là,Ici\nQui, donc ?,Io,\n", ("row.extra_separator", 3, "")),
        ('Question;Réponse\n"Qui ?;Io\nOù ?;Là\n', ("file.open_quote", 2, "A")),
        ("Question;Réponse;Answer\nQui ?;Io;Io\n", ("table.column_twice", 1, "C")),
        ("Question;Livre\nQui ?;1\n", ("table.column_missing", 1, "")),
        ("Question;Réponse\n", ("table.no_rows", None, "")),
        ("Question;Réponse\nQui\x1b ?;Io\n", ("cell.control", 2, "A")),
        ("Question;A;B;Réponse\nCombien ?;5;7;2\n", ("questions.rank_or_answer", 2, "D")),
        (b"Question;Answer\nO\xc3\xb9 ?;Ici\nQui ?;H\xe9ra", ("file.unknown_encoding", 2, "")),
        ("Question;Answer\nمكة المكرمة;x".encode("cp1256"), ("file.unknown_encoding", 2, "")),
        ("Qui ?;Io\nOù ?;Là\n", ("table.none", None, "")),
        ("", ("file.empty", None, "")),
        (b"%PDF-1.7\n", ("file.not_a_table", None, "")),
        (zipped({"[Content_Types].xml": "", "word/a.xml": ""}), ("file.not_a_table", None, "")),
        (b"\xd0\xcf\x11\xe0" + bytes(600), ("file.old_excel", None, "")),
        (FORMS["xlsx"][:-40], ("file.damaged", None, "")),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)  # fmt: skip
def test_what_is_ambiguous_or_unreadable_gets_its_cause_and_its_place(content, said):
    reading = read("monovide", content)
    assert (reading.edition, places(reading.problems)) == (None, [said])


def test_all_errors_come_at_once_by_sheet_row_and_column():
    questions = [["Question", "Réponse", "Livre"], ["Qui ?", None, 1], ["Où ?", "Là", 16]]
    cards = [["Mes cartes"], ["Texte", "Effet"], ["Zut", "danser"]]
    problems = read("monovide", xlsx(Quiz=questions, Fortuna=cards), "mine.xlsx").problems
    first, *others = (
        problem.worded(Translator("fr")).replace("\u00a0", " ") for problem in problems
    )
    assert first.startswith("Fortuna, ligne 3, colonne B (Effet) : « danser » est inconnu.")
    assert others == [
        "Quiz, ligne 2, colonne B (Réponse) : Cette cellule doit être remplie.",
        "Quiz, ligne 3, colonne C (Livre) : « 16 » doit être compris entre 1 et 15.",
    ]


def test_headers_that_fit_two_tables_need_a_name():
    cards = "Texte;Effet\nZut;rien\n"
    assert keys(read("al-masjid", cards).problems) == ["table.which"]
    assert len(edition_of("al-masjid", cards, "Mes cartes FOI.csv").foi) == 1
    assert len(edition_of("al-masjid", "DESTIN\n" + cards).destin) == 1
    twice = [("foi.csv", cards.encode()), ("foi (1).csv", cards.encode())]
    assert keys(read_files(LAYOUTS["al-masjid"], twice).problems) == ["table.twice"]


def test_a_file_named_after_a_table_is_never_taken_for_another():
    reading = read("wama", "Nom;Couleur;Objectif\nInès;rouge;4 femmes\n", "descendants.csv")
    assert list(reading.grids) == ["descendants"]
    assert "table.column_missing" in keys(reading.problems)


@pytest.mark.parametrize(
    "pasted",
    [
        '"Carpe diem" veut dire ?\tCueille\nQui, donc ?\tIo\n',
        '1\t"Carpe diem" veut dire ?\tCueille\n2\tQui, donc ?\tIo',
        '```\n| Question | Réponse |\n|---|---|\n| "Carpe diem" veut dire ? | Cueille |\n'
        "| Qui, donc ? | Io |\n```",
    ],
    ids=["bare", "numbered", "markdown"],
)
def test_pasted_rows_need_no_header(pasted):
    assert edition_of("monovide", pasted, "", table="questions").questions == (
        Question(1, '"Carpe diem" veut dire ?', "Cueille"),
        Question(2, "Qui, donc ?", "Io"),
    )


@pytest.mark.parametrize("name", ["quiz.xlsx", "quiz.ods"])
def test_a_workbook_saved_by_libreoffice_is_read_as_it_shows(name):
    """Both have formulas, a comment, merged cells, formatted numbers and a hidden tab."""
    reading = read("monovide", (Path(__file__).parent / "files" / name).read_bytes(), name)
    assert reading.edition.questions == (
        Question(1, "Qui chante « l’œuvre » ;\net pour  qui ?", "Orphée", book=10),
        Question(2, 'Que veut dire "carpe diem" ?', "Cueille le jour", book=10),
        Question(3, "Combien de vers, à peu près ?", "12000", book=15),
        Question(4, "Ovide est né à Rome.", "FAUX", book=15),
        Question(5, "Quelle part ?", "50 %", book=3),
    )
    said = {("ignored.hidden", None, ""), ("read.number", 6, "C"), ("read.number", 8, "C")}
    assert said < set(places(reading.notes))


def test_what_a_spreadsheet_spoilt_is_pointed_out():
    rows = [["Question", "Réponse"], ["Part ?", date(2026, 4, 3)], ["Somme ?", "=1+1"]]
    reading = read("monovide", xlsx(Quiz=rows), "mine.xlsx")
    assert places(reading.problems) == [("cell.date", 2, "B"), ("cell.formula", 3, "B")]
    notes = read("monovide", "Question;Réponse\nPart ?;03-avr\nQui ?;HÃ©ra\n").notes
    assert {("read.converted", 2, "B"), ("read.letters_lost", 3, "B")} < set(places(notes))
