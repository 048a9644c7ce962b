"""Which of a question's choices is right, and when they keep their order."""

import pytest

from tablee_printables.editions.reading import read_files, read_grids
from tablee_printables.editions.writing import as_xlsx, grids_of
from tablee_printables.monovide.layout import LAYOUT
from tablee_templates.translator import Translator
from tests.support.editions import edition_of, places, read, xlsx

NUMBERED = "Question;Réponse 1;Réponse 2;Réponse 3;Bonne réponse\n"
LETTERED = "Question;Réponse A;Réponse B;Réponse C;Réponse D;Bonne réponse\n"
PARCAE = "Combien de Parques ?;2;3;9;2\n"


def right(content):
    return [question.solution for question in edition_of("monovide", content).questions]


def shown(question):
    return [question.choices[at] for at in question.order]


@pytest.mark.parametrize(
    ("others", "parcae"),
    [("Qui ?;Io;Pan;Écho;2\n", "3"), ("Qui ?;Io;Pan;Écho;Pan\n", "2"), ("Muses ?;7;8;9;9\n", "2"),
     ("Muses ?;7;8;9;3\nVents ?;4;5;6;1\n", "3")],
)  # fmt: skip
def test_a_column_is_read_one_way_for_the_whole_file(others, parcae):
    assert right(NUMBERED + PARCAE + others)[0] == parcae


@pytest.mark.parametrize(
    "others", ["", "Qui ?;Io;Pan;Écho;B\n", "Qui ?;Io;Pan;Écho;2\nOù ?;Rome;Troie;Argos;Troie\n"]
)
def test_where_nothing_tells_or_the_rows_disagree_it_asks(others):
    problems = read("monovide", NUMBERED + PARCAE + others).problems
    assert places(problems) == [("questions.rank_or_answer", 2, "E")]


@pytest.mark.parametrize(
    ("rows", "key"),
    [(PARCAE, "rank_or_answer"),
     ("Qui ?;Io;Pan;Écho;Pam\nOù ?;Rome;Troie;;Rome", "no_such_choice")],
)  # fmt: skip
def test_what_a_file_left_in_doubt_is_still_asked_in_the_editor(rows, key):
    problems = read_grids(LAYOUT, read("monovide", NUMBERED + rows).grids).problems
    assert [(one.key, one.index, one.field) for one in problems] == [
        (f"questions.{key}", 0, "answer")
    ]


def test_the_doubt_lists_the_choices_by_their_letters():
    (problem,) = read("monovide", NUMBERED + PARCAE).problems
    assert "(A. 2, B. 3, C. 9)" in problem.worded(Translator("en"))


def test_both_ways_out_that_the_message_gives_work():
    assert right(NUMBERED + PARCAE.replace("2\n", "Choix B\n")) == ["3"]
    assert right(NUMBERED.replace("Bonne", "N° de la bonne") + PARCAE) == ["3"]


def test_letters_among_the_choices_are_doubtful_too():
    roman = "Cent ?;L;D;C;A;A\nCinq cents ?;D;C;L;M;A\n"
    assert right(LETTERED + roman.replace("C;A;A", "C;M;C") + "Qui ?;Io;Pan;;;B") == [
        "C", "D", "Pan",
    ]  # fmt: skip
    assert right(LETTERED + "Cent ?;C;L;M;D;C\nQui ?;Io;Pan;;;Pan") == ["C", "Pan"]


@pytest.mark.parametrize(
    "answer",
    ["Réponse B", "réponse b", "REPONSE B", "Choix 2", "Option B", "b.", "(B)", "2", "2.0",
     "B. Daphné", "daphne", "Rép. B", "R2", "La B", "la réponse B", "RéponseB", "[B]",
     "B (Daphné)", "B)Daphné", "B Daphné", "Réponse B : Daphné"],
)  # fmt: skip
def test_the_right_choice_is_named_in_any_usual_way(answer):
    (question,) = edition_of("monovide", f"{LETTERED}Qui ?;Io;Daphné;Écho;;{answer}").questions
    assert (question.answer, question.wrong) == ("Daphné", ("Io", "Écho"))


@pytest.mark.parametrize("answer", ["1,3", "1, 3", 1.3, "A et C", "AC", "a/c", "Io, Écho"])
def test_several_choices_may_be_right(answer):
    rows = [LETTERED.strip().split(";"), ["Qui ?", "Io", "Pan", "Écho", "Icare", answer]]
    (question,) = edition_of("monovide", xlsx(Quiz=rows)).questions
    assert (question.right, question.wrong) == (("Io", "Écho"), ("Pan", "Icare"))


@pytest.mark.parametrize("answer", ["D", "4", "Réponse E", "N/A", "B - Io", "Pam", "la seconde"])
def test_a_mark_that_names_no_choice_is_a_problem(answer):
    problems = read("monovide", f"{LETTERED}Qui ?;Io;Pan;Écho;;{answer}\nOù ?;a;z;;;2").problems
    assert places(problems) == [("questions.no_such_choice", 2, "F")]


def test_choices_may_be_the_wrong_ones_alone():
    rows = "Question;Réponse;Choix 1;Choix 2\nQui ?;Io;Pan;Écho\nOù ?;Rome;Troie;Argos\n"
    assert right(rows) == ["Io", "Rome"]
    problems = read("monovide", rows + "Combien ?;2;un;trois").problems
    assert places(problems) == [("questions.rank_or_answer", 4, "B")]


@pytest.mark.parametrize(
    "rows",
    ["Question;Réponse;Choix 1;Choix 2\nQui ?;Dafné;Io;Daphné\nOù ?;Rome;Rome;Troie\n?;Io;Io;Pan",
     NUMBERED + "Qui ?;Io;Pan;Écho;la seconde"],
)  # fmt: skip
def test_a_slip_or_an_unknown_mark_never_makes_every_choice_wrong(rows):
    assert [(p.key, p.row) for p in read("monovide", rows).problems] == [
        ("questions.no_such_choice", 2)
    ]


def test_words_that_look_like_marks_are_read_as_words():
    rows = "Qui ?;Io;Pan;;2\nRésistance ?;R3;R1;R2;R1\nClasse ?;3e;4e;5e;3e\nParques ?;9;3;2;B. 3"
    assert right(NUMBERED + rows) == ["Pan", "R1", "3e", "3"]


def test_true_or_false_may_be_given_by_its_initial():
    assert right(NUMBERED + "Grec ?;Vrai;Faux;;F\nRomain ?;Vrai;Faux;;v") == ["Faux", "Vrai"]


@pytest.mark.parametrize(
    "choices", ["A. Io;B. Pan;C. Écho", "a) Io;b) Pan;c) Écho", "1. Io;2. Pan;3. Écho"]
)
@pytest.mark.parametrize("answer", ["B", "Pan", "b) Pan"])
def test_choices_lose_the_letters_typed_before_them(choices, answer):
    (question,) = edition_of("monovide", f"{NUMBERED}Qui ?;{choices};{answer}").questions
    assert (question.answer, question.wrong) == ("Pan", ("Io", "Écho"))


def test_an_initial_is_no_letter_of_a_list():
    assert right(NUMBERED + "Qui ?;A. Camus;E. Zola;B. Vian;2") == ["E. Zola"]


@pytest.mark.parametrize("choices", ["A et B;B et C;A et C", "1 et 2;3;4 et 7"])
def test_choices_that_only_seem_to_speak_of_others_do_not_give_the_answer_away(choices):
    rows = f"Question;Réponse;Faux 1;Faux 2\nLesquels ?;{choices}"
    assert edition_of("monovide", rows).questions[0].order == ()


def test_a_topic_is_one_whatever_its_case():
    rows = "Question;Réponse;Chapitre\nQui ?;Io;Les dieux\nOù ?;Rome;les  Dieux\nEt ?;Pan;Les héros"
    topics = [question.topic for question in edition_of("monovide", rows).questions]
    assert topics == ["Les dieux", "Les dieux", "Les héros"]


def test_rows_that_join_others_are_settled_by_their_own_file():
    grids = read("monovide", NUMBERED + PARCAE + "Qui ?;Io;Pan;Écho;2").grids
    grids["questions"] += read("monovide", NUMBERED + PARCAE + "Qui ?;Io;Pan;;Io").grids[
        "questions"
    ]
    assert [q.answer for q in read_grids(LAYOUT, grids).edition.questions] == [
        "3",
        "Pan",
        "2",
        "Io",
    ]


@pytest.mark.parametrize(
    "last",
    ["A et B", "a et b", "Ni A ni B", "Réponses 1 et 2", "Toutes les réponses ci-dessus",
     "Aucune de ces réponses", "Les deux", "None of the above", "Both A and B", "All of these",
     "1 et 2", "A seulement", "Only A", "Les trois", "Tous les deux", "Aucun des trois",
     "Les deux premières", "Les deux sont vraies", "Both of them", "Aucun de ceux-là"],
)  # fmt: skip
@pytest.mark.parametrize("answer", ["B", "D"])
def test_choices_that_speak_of_others_keep_their_order(last, answer):
    (question,) = edition_of("monovide", f"{LETTERED}Qui ?;Io;Pan;Écho;{last};{answer}").questions
    assert shown(question) == ["Io", "Pan", "Écho", last]
    assert question.answer == {"B": "Pan", "D": last}[answer]


def test_other_choices_are_shuffled():
    rows = f"{LETTERED}Qui ?;Tous les dieux;Il y a et il y eut;Les deux frères;Vitamine C;B"
    assert edition_of("monovide", rows).questions[0].order == ()
    assert {question.order for question in LAYOUT.ours().questions} == {()}


def test_among_wrong_answers_such_a_choice_goes_last_and_the_right_one_moves_about():
    header = "Question;Réponse;Faux 1;Faux 2;Faux 3\n"
    (question,) = edition_of("monovide", header + "Qui ?;A et B;Io;Pan;Écho").questions
    assert shown(question) == ["Io", "Pan", "Écho", "A et B"]
    rows = "".join(f"Qui {n} ?;Io;Aucune de ces réponses;Pan;Écho\n" for n in range(20))
    orders = [shown(one) for one in edition_of("monovide", header + rows).questions]
    assert {order[-1] for order in orders} == {"Aucune de ces réponses"}
    assert {order.index("Io") for order in orders} == {0, 1, 2}


def test_order_topic_and_other_right_answers_survive_the_editor_and_an_export():
    rows = f"Chapitre;Leçon;{LETTERED}Amours;3;Qui ?;Io;Pan;Écho;A et C;A, C, D"
    edition = edition_of("monovide", rows)
    (question,) = edition.questions
    assert (question.topic, question.right) == ("Amours", ("Io", "Écho", "A et C"))
    assert shown(question) == ["Io", "Pan", "Écho", "A et C"]
    assert read_grids(LAYOUT, grids_of(LAYOUT, edition)).edition == edition
    assert read_files(LAYOUT, [("a.xlsx", as_xlsx(LAYOUT, edition, "fr"))]).edition == edition


@pytest.mark.parametrize("place", ["C", "A, B", "dernier"])
def test_the_answers_place_must_be_one_of_the_questions(place):
    problems = read(
        "monovide", f"Question;Réponse;Faux;Place de la réponse\n?;Io;Pan;{place}"
    ).problems
    assert places(problems) == [("questions.place", 2, "D")]
