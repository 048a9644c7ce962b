"""Quizzes from other tools are read with no editing, sent or pasted, however they were saved."""

import pytest

from tablee_printables.editions.reading import read_files
from tablee_printables.monovide.layout import LAYOUT
from tablee_printables.spreadsheets import limits
from tablee_templates.translator import Translator
from tests.support import quizzes
from tests.support.editions import delimited, edition_of, keys, ods, places, read, xlsx, zipped
from tests.support.quizzes import LAUREL, WEAVER, moodle_question, moodle_xml

CHOSEN = [(LAUREL, "Daphné", ("Io", "Écho")), (WEAVER, "Arachné", ("Niobé", "Procné"))]
OPEN = [(question, answer, ()) for question, answer, _ in CHOSEN]
TEMPLATES = ("KAHOOT", "BLOOKET", "QUIZIZZ", "GIMKIT")
TEXTS = {"GIFT": CHOSEN, "AIKEN": CHOSEN, "MOODLE_XML": CHOSEN, "ANKI": OPEN, "QUIZLET": OPEN}


def asked(content, name="quiz.txt"):
    """With no name, it is pasted."""
    edition = edition_of("monovide", content, name, table=None if name else "questions")
    return [(one.question, one.solution, one.wrong) for one in edition.questions]


def skipped(content):
    notes = read("monovide", content, "quiz.txt").notes
    return [(n.key.removeprefix("skipped."), n.row) for n in notes if n.key.startswith("skipped")]


def blanked(rows):
    return [["" if cell is None else cell for cell in row] for row in rows]


def in_capitals(rows):
    return [[str(c).upper() if "Question" in str(row) else c for c in row] for row in blanked(rows)]


SAVED = {
    "xlsx": lambda rows: xlsx(Sheet1=rows),
    "ods": lambda rows: ods(Sheet1=blanked(rows)),
    "comma": delimited,
    "semicolon in Windows-1252": lambda rows: delimited(rows, ";", "\r\n").encode("cp1252"),
    "tab in UTF-16": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "capitals": lambda rows: delimited(in_capitals(rows)),
    "a title and empty rows": lambda rows: delimited(
        [["Latin, 4e"], *(line for row in rows[:14] for line in (row, []))], ";"
    ),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("tool", TEMPLATES)
def test_a_template_is_read_however_it_was_saved(tool, form):
    assert asked(SAVED[form](getattr(quizzes, tool)), "quiz.csv") == CHOSEN


@pytest.mark.parametrize("tool", TEMPLATES)
def test_a_template_is_pasted_whole_or_as_its_rows_alone(tool):
    rows = getattr(quizzes, tool)
    first = next(at for at, row in enumerate(rows) if LAUREL in row)
    assert asked(delimited(rows, "\t"), "") == CHOSEN
    assert asked(delimited(rows[first:], "\t"), "") == CHOSEN


@pytest.mark.parametrize(
    ("row", "expected"),
    [("Parques ?\t2\t3\t9\t1\t20\t2", ("3", ("2", "9", "1"))),
     ("Qui ?\tIo\tPan\tÉcho\t\t5\t1,3", ("Io / Écho", ("Pan",))),
     ("Qui ?\tIo\tPan\tÉcho\tB", ("Pan", ("Io", "Écho"))),
     ("Qui ?\tIo\tPan\tÉcho\tIcare\t10\tX, 1-85", ("Io", ("Pan", "Écho", "Icare"))),
     ("Muses ?\t9\t7\t12", ("9", ("7", "12")))],
)  # fmt: skip
def test_pasted_rows_give_the_marked_choice_if_they_mark_one(row, expected):
    assert asked(row, "")[0][1:] == expected


@pytest.mark.parametrize("row", ["Qui ?\tIo\tPan\tÉcho\tIcare\t2", "Parques ?\t3\t9\t2"])
def test_a_last_column_that_may_be_a_rank_or_not_needs_a_header(row):
    assert keys(read("monovide", row, "", table="questions").problems) == ["questions.last_column"]


def test_kahoots_header_says_that_numbers_are_ranks():
    rows = [quizzes.KAHOOT[7], [1, "Parques ?", 2, 3, 9, None, 20, 2]]
    assert asked(xlsx(Sheet1=rows)) == [("Parques ?", "3", ("2", "9"))]


def test_quizizz_has_several_kinds_of_question():
    rows = [
        *quizzes.QUIZIZZ[:2],
        ["Parques ?", "Multiple Choice", 2, 3, 9, None, None, 2],
        ["Nymphes ?", "Checkbox", "Écho", "Pan", "Syrinx", None, None, "1,3"],
        ["Le dieu des mers est ___", "Fill-in-the-Blank", "Neptune", "Poséidon"],
        ["Ton mythe préféré ?", "Poll", "Icare", "Orphée"],
        ["Raconte.", "Open-Ended"],
        ["Dessine Argus.", "Draw"],
    ]
    assert asked(xlsx(Quiz=rows)) == [
        ("Parques ?", "3", ("2", "9")),
        ("Nymphes ?", "Écho / Syrinx", ("Pan",)),
        ("Le dieu des mers est ___", "Neptune / Poséidon", ()),
    ]
    assert skipped(xlsx(Quiz=rows)) == [("text", 2), ("no_answer", 6), ("essay", 7), ("kind", 8)]


def test_a_question_that_loses_its_picture_is_named():
    pictured = [
        LAUREL,
        None,
        "Io",
        "Daphné",
        "Écho",
        None,
        None,
        2,
        20,
        "https://example.org/a.png",
    ]
    content = xlsx(Quiz=[*quizzes.QUIZIZZ[:2], pictured, quizzes.QUIZIZZ[3]])
    notes = read("monovide", content, "quiz.xlsx").notes
    assert [note.row for note in notes if note.key == "questions.without_picture"] == [3]
    assert asked(content) == CHOSEN


TYPED = {
    "as is": str.encode,
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CR and no last line end": lambda text: text.rstrip("\n").replace("\n", "\r").encode(),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no empty lines": lambda text: text.replace("\n\n", "\n").encode(),
}


@pytest.mark.parametrize("form", TYPED)
@pytest.mark.parametrize("tool", TEXTS)
def test_a_text_export_is_sent_or_pasted_however_it_was_saved(tool, form):
    content = TYPED[form](getattr(quizzes, tool))
    assert asked(content) == asked(content, "") == TEXTS[tool]


@pytest.mark.parametrize("tool", ["GIFT", "AIKEN", "ANKI", "QUIZLET"])
def test_a_title_above_a_text_export_is_left_out(tool):
    assert asked("Latin 4e\n\n" + getattr(quizzes, tool)) == TEXTS[tool]


@pytest.mark.parametrize(
    ("tool", "topics"),
    [("GIFT", ["Les arbres", "Les animaux"]), ("ANKI", ["Les arbres", "Les animaux"]),
     ("MOODLE_XML", ["Ovide"])],
)  # fmt: skip
def test_a_category_or_a_deck_is_a_topic(tool, topics):
    assert edition_of("monovide", getattr(quizzes, tool)).topics == topics


def test_categories_that_end_alike_stay_apart():
    text = "".join(f"$CATEGORY: {path}\n\nQui ? {{=Io}}\n\n" for path in ("A/1", "B/1", "B/I//II"))
    assert edition_of("monovide", text).topics == ["A / 1", "B / 1", "I/II"]


@pytest.mark.parametrize(
    ("gift", "expected"),
    [
        ("Ovide est grec. {F}", ("Ovide est grec.", "Faux", ("Vrai",))),
        ("Io is a cow.{TRUE#No#Yes}", ("Io is a cow.", "True", ("False",))),
        ("Io devient {~un ours =une vache} blanche.",
         ("Io devient _____ blanche.", "une vache", ("un ours",))),
        ("Mer ? {=Neptune =%100%Poséidon =%50%Nérée}", ("Mer ?", "Neptune / Poséidon", ())),
        ("Nymphes ? {~%50%Écho ~%-100%Pan ~%50%Io}", ("Nymphes ?", "Écho / Io", ("Pan",))),
        ("Né à ? {~%25%Rome =Sulmone}", ("Né à ?", "Sulmone", ("Rome",))),
        ("Exil ? {#8}", ("Exil ?", "8", ())),
        ("Mort ? {#=17:1 =%50%17:5#Presque}", ("Mort ?", "17 (± 1)", ())),
        ("Livres ? {#14..16}", ("Livres ?", "14 – 16", ())),
        (r"::a\:b::1 \= x<y \{z\}\n\#2 ? {=\~1 ~a\\}", ("1 = x<y {z}\n#2 ?", "~1", ("a\\",))),
        ("[markdown]**Qui** vole ? {=*Icare* ~Io}", ("Qui vole ?", "Icare", ("Io",))),
        ("[plain]Que fait <b></b> ? {=&amp;}", ("Que fait <b></b> ?", "&amp;", ())),
        ("[html]10<sup>3</sup><br>vaut ? {=1000}", ("10³\nvaut ?", "1000", ())),
        ("[markdown]Volume ? {=2*3*4}", ("Volume ?", "2*3*4", ())),
        ("[html]Un saut ? {=<br> =&lt;}", ("Un saut ?", "<br> / &lt;", ())),
        (r"Qui vole ? {=*Icare* =2\* =%0%*}", ("Qui vole ?", "Icare / 2*", ())),
        ("[markdown]Quand ? {=1789. ~- 3 ~> 8}", ("Quand ?", "1789.", ("- 3", "> 8"))),
        ("Exil ? {#\n\t=%100%8:0#\n\t~#Non\n}", ("Exil ?", "8", ())),
        ("::Titre::\nQui\n// non\nvole ? {Icare}", ("Qui vole ?", "Icare", ())),
    ],
)  # fmt: skip
def test_each_kind_of_gift_question_that_can_be_played(gift, expected):
    assert asked(gift) == [expected]


def test_a_gift_question_that_cannot_be_played_is_skipped_and_listed():
    blocks = [
        "Qui ? {=Io}", "Raconte. {}", "Relie. {=Io -> vache =Callisto -> ourse}", "Lis ceci.",
        "{=Io} et {=Pan}.", r'Qui ? <img src\="a.png"> {=Io}', "Qui ? {~Io ~Pan}",
        "Qui ? {=a ~b ~c ~d ~e ~f ~g}",
    ]  # fmt: skip
    text = "\n\n".join(blocks)
    assert asked(text) == [("Qui ?", "Io", ())]
    assert skipped(text) == [
        ("essay", 3), ("matching", 5), ("text", 7), ("gaps", 9), ("picture", 11),
        ("no_answer", 13), ("too_many", 15),
    ]  # fmt: skip
    said = [note.worded(Translator("en")) for note in read("monovide", text, "a.gift").notes]
    assert "a.gift, row 3: Skipped, as it is an essay: “Raconte.”." in said


def test_each_kind_of_moodle_xml_question():
    text = moodle_xml(
        moodle_question("truefalse", "Ovide est grec.", (0, "true"), (100, "false")),
        moodle_question("shortanswer", "Mer ?", (100, "Neptune"), (100, "Poséidon"), (0, "*")),
        moodle_question("numerical", "Mort ?", (100, "17", "<tolerance>1</tolerance>")),
        moodle_question("multichoice", "Nymphes ?", (50, "Écho"), (-100, "Pan"), (50, "Io")),
        *(moodle_question(kind, "Et ?") for kind in ("essay", "matching", "cloze", "calculated")),
        moodle_question("shortanswer", '<img src="@@PLUGINFILE@@/a.png">', (100, "Io")),
    )
    assert asked(text, "quiz.xml") == [
        ("Ovide est grec.", "Faux", ("Vrai",)),
        ("Mer ?", "Neptune / Poséidon", ()),
        ("Mort ?", "17 (± 1)", ()),
        ("Nymphes ?", "Écho / Io", ("Pan",)),
    ]
    assert skipped(text) == [
        ("essay", 5),
        ("matching", 6),
        ("gaps", 7),
        ("kind", 8),
        ("picture", 9),
    ]


def test_a_typed_answer_in_moodle_xml_is_plain_text_with_its_unit():
    unit = "<units><unit><multiplier>1</multiplier><unit_name>km</unit_name></unit></units>"
    text = moodle_xml(
        moodle_question("shortanswer", "Un saut ?", (100, "<br>")),
        moodle_question("shortanswer", "Qui vole ?", (100, "*Icare*")),
        moodle_question("shortanswer", "Ton avis ?", (100, "*")),
        moodle_question("numerical", "Loin ?", (100, "5")).replace("<answer", unit + "<answer"),
    ).replace("<quiz>", "<!-- 4e -> 3e -->\n<quiz>")
    assert [answer for _, answer, _ in asked(text)] == ["<br>", "Icare", "5 km"]
    assert skipped(text) == [("no_answer", 3)]


def test_moodle_xml_from_an_old_site():
    picture = "<image>io.png</image><answer"
    text = moodle_xml(
        moodle_question("truefalse", "Ovide est latin.", (100, "Wahr"), (0, "Falsch")),
        moodle_question("truefalse", "Ovide est grec.", (0, "Wahr"), (100, "Falsch")),
        moodle_question("shortanswer", "Qui est-ce ?", (100, "Io")).replace("<answer", picture),
        moodle_question("multichoice", "Un saut ?", (100, "<br>"), (0, "<hr>"))
        .replace('questiontext format="html"', 'questiontext format="plain_text"')
        .replace(' format="html"', ""),
    )
    assert [answer for _, answer, _ in asked(text)] == ["Vrai", "Faux", "<br>"]
    assert skipped(text) == [("picture", 3)]


def test_an_aiken_question_loses_the_number_typed_before_it():
    assert asked("12. Qui ?\nA. Io\nB. Pan\nANSWER: A", "a.txt") == [("Qui ?", "Io", ("Pan",))]


def test_aiken_may_hold_braces_and_spell_its_answer_out():
    text = "Quel ensemble ?\nA. {T}\nB. {F}\nANSWER: B) {F}\n"
    assert asked(text) == [("Quel ensemble ?", "{F}", ("{T}",))]


def test_aiken_is_read_in_any_case_and_keeps_choices_that_speak_of_others():
    text = "A. Camus ou Ovide ?\na) Ovide\nb) Camus\nc) A et B\nRéponse : a"
    (question,) = edition_of("monovide", text).questions
    assert (question.question, question.answer) == ("A. Camus ou Ovide ?", "Ovide")
    assert question.order == (0, 1, 2)


@pytest.mark.parametrize(
    ("anki", "expected"),
    [
        ("#separator:Semicolon\n#html:false\na<b;\"c;&amp;\"", [("a<b", "c;&amp;", ())]),
        ("#html:true\nQui ?[sound:a.mp3]\tIo<br>Isis<img src=a.png>", [("Qui ?", "Io\nIsis", ())]),
        ("Qui <b>vole</b> ?\tIcare\tovide livre8", [("Qui vole ?", "Icare", ())]),
        ("#separator:tab;;\n#tags column:1;;\novide;Qui ?;Io", [("Qui ?", "Io", ())]),
        ("Qui vole ?\tIcare\tovide livre8", [("Qui vole ?", "Icare", ())]),
        ("#deck:Ovide\n{{c1::Io}} devient {{c2::vache::animal}}.\t",
         [("_____ devient vache.", "Io", ()), ("Io devient _____ (animal).", "vache", ())]),
        ("#html:true\nIo {{c1::devient {{c2::vache}}}}.\t",
         [("Io _____.", "devient vache", ()), ("Io devient _____.", "vache", ())]),
        ("#html:true\n{{c1,2::Io}} fuit {{c2::Argus}}.\t",
         [("_____ fuit Argus.", "Io", ()), ("_____ fuit _____.", "Io, Argus", ())]),
        ("#html:true\nA::B vaut {{c1::{2} et 3}}.\tVu", [("A::B vaut _____.", "{2} et 3", ())]),
    ],
)  # fmt: skip
def test_anki_notes_of_each_kind(anki, expected):
    assert asked(anki) == expected


@pytest.mark.parametrize(
    ("between", "end"), [("\t", "\n"), (",", "\n"), (" - ", "\n"), ("\t", ";"), (",", ";")]
)
def test_quizlet_with_any_of_its_separators(between, end):
    cards = [("rosa, ae, f.", "la rose"), ("liber", "livre, ouvrage")]
    text = "".join(between.join(card) + end for card in cards)
    assert asked(text) == asked(text, "") == [(*card, ()) for card in cards]


@pytest.mark.parametrize(
    ("cards", "end"),
    [([("1515", "Marignan"), ("1789", "La Bastille")], "\n"),
     ([("rosa", "la rose\nféminin"), ("liber,\nlibri", "le livre")], "\n\n")],
)  # fmt: skip
def test_quizlet_cards_of_dates_or_of_several_lines(cards, end):
    text = "".join("\t".join(card) + end for card in cards)
    assert asked(text) == asked(text, "") == [(*card, ()) for card in cards]


@pytest.mark.parametrize("text", ["1\tQui ?\n2\tOù ?", "rosa\trose\nféminin\nliber\tlivre"])
def test_rows_that_may_lack_their_answers_are_not_taken_for_flashcards(text):
    assert read("monovide", text, "", table="questions").edition is None


def test_words_that_happen_to_be_headers_are_flashcards_too():
    assert asked("livre\tbook\nchat\tcat") == [("livre", "book", ()), ("chat", "cat", ())]


def test_such_words_are_flashcards_under_a_header_too():
    rows = "Question;Réponse\nlivre;book\nA ?;B\nfaux;wrong"
    assert [answer for _, answer, _ in asked(rows, "mots.csv")] == ["book", "B", "wrong"]


@pytest.mark.parametrize("name", ["mots.csv", "mots.txt", ""])
@pytest.mark.parametrize("header", ["Terme;Définition", "FRONT;BACK", "Affirmation;Vrai ou faux"])
def test_the_headers_of_flashcards_are_no_question(header, name):
    assert asked(f"{header}\nrosa;la rose\nvia;la route", name) == [
        ("rosa", "la rose", ()), ("via", "la route", ()),
    ]  # fmt: skip


def test_a_table_that_quotes_a_format_is_still_a_table():
    rows = 'Question;Réponse\nQue fait {=a ~b} ?;Un QCM\nEt ?;"Ceci\nANSWER: A\n"\n'
    assert [answer for _, answer, _ in asked(rows)] == ["Un QCM", "Ceci\nANSWER: A"]


def test_a_note_or_other_xml_beside_the_questions_adds_none():
    files = {"a.gift": "Qui ? {=Io}", "lisez-moi.txt": "Latin - 4e", "b.xml": '<a b="c"/>\n"'}
    assert asked(zipped(files), "tout.zip") == [("Qui ?", "Io", ())]


def test_pasted_rows_with_wrong_answers_are_not_taken_for_anki():
    assert asked("Que fait <br> ?\tUn saut\tRien\tUn trait", "") == [
        ("Que fait <br> ?", "Un saut", ("Rien", "Un trait"))
    ]


def test_several_quizzes_sent_together_make_one_table():
    files = [
        ("a.xlsx", xlsx(Sheet1=quizzes.KAHOOT)),
        ("b.gift", b"Qui ? {=Io}\n\nEt ? {=Pan ~Pan}"),
    ]
    (problem,) = read_files(LAYOUT, files).problems
    assert (problem.sheet, problem.row, problem.index) == ("b.gift", 3, 3)
    questions = read_files(LAYOUT, [files[0], ("b.gift", b"Qui ? {=Io}")]).edition.questions
    assert [(one.number, one.answer) for one in questions] == [
        (1, "Daphné"),
        (2, "Arachné"),
        (3, "Io"),
    ]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("Qui ? {=Io ~Pan\n\nOù ? {=Là}", ("quiz.open_brace", 1, "")),
        ("::A:: Raconte. {}", ("quiz.nothing", None, "")),
        (quizzes.AIKEN.replace("ANSWER: C", ""), ("cell.empty", 7, "")),
        (quizzes.AIKEN.replace("ANSWER: C", "ANSWER: E"), ("cell.empty", 7, "")),
        (quizzes.MOODLE_XML[:-30], ("file.damaged", 6, "")),
        ('#html:true\nQui ?\tIo\n"Où ?\tLà\nEt ?\tPan', ("file.open_quote", 3, "")),
        ("Qui ? {=Io}\n\n" * (limits.ROWS + 1), ("limit.rows", None, "")),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_faulty_quiz_gets_its_cause_and_its_line(content, said):
    assert places(read("monovide", content, "quiz.txt").problems) == [said]
