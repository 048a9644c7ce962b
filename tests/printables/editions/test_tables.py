"""One table alone replaces its part of an edition, and the others follow."""

import pytest
from msgspec.structs import replace

from tablee_server.registry import LAYOUTS
from tests.support.editions import delimited, edition_of, keys, places, questions_csv, read


def test_twenty_questions_with_no_choices_replace_ours_and_keep_the_rest():
    edition = edition_of("monovide", questions_csv(20))
    assert [question.choices for question in edition.questions] == [
        (f"Réponse {n}",) for n in range(1, 21)
    ]
    assert replace(edition, questions=()) == replace(LAYOUTS["monovide"].ours(), questions=())


@pytest.mark.parametrize("answer", ["Io", "io", "B", "b)"])
def test_among_choices_the_answer_is_one_of_them_or_its_letter(answer):
    edition = edition_of("monovide", f"Question;A;B;C;Réponse\nQui ?;Écho;Io;Pan;{answer}\n")
    (question,) = edition.questions
    assert (question.answer.title(), question.wrong) == ("Io", ("Écho", "Pan"))


def test_the_names_of_the_squares_are_enough_for_a_board():
    names = ["Départ", "Fès", "Damas", "Foi", "Tanger", "Sanaa", "Destin", "I'tikâf", "Tunis"]
    reading = read("al-masjid", "\n".join([*names, "Alep", "Récompense", "Koufa"]))
    edition = reading.edition
    assert " ".join(square.kind for square in edition.squares) == (
        "start place place foi place place destin itikaf place place reward place"
    )
    assert list(edition.groups.values()) == [(1, 2, 4), (5, 8), (9, 11)]
    assert {(deed.price, deed.donation) for deed in edition.deeds} == {(None, None)}
    assert {card.square for card in edition.destin if card.effect == "advance"} == {0}
    assert {"board.card_left_out", "board.grouped", "board.unpriced"} < set(keys(reading.notes))


def test_a_renamed_deed_renames_its_square():
    deeds = LAYOUTS["al-masjid"].ours().deeds
    rows = [["Nom", "Prix"], ["Chez Mamie", 75], *([deed.name, deed.price] for deed in deeds[1:])]
    edition = edition_of("al-masjid", delimited(rows), "titres.csv")
    assert (edition.squares[1].name, edition.deed_at[1].price) == ("Chez Mamie", 75)


def test_a_card_must_lead_somewhere_on_the_board():
    rows = "Texte;Effet;Montant;Destination\nA;aller à;;medine\nB;aller à;;Paris\nC;reculer;40;"
    problems = read("al-masjid", rows, "destin.csv").problems
    assert places(problems) == [("cell.no_such_square", 3, "D"), ("cell.too_far", 4, "C")]


def family_rows(count):
    return [
        [f"Famille {n}" if not member else "", f"Carte {n}.{member}", ""]
        for n in range(count)
        for member in range(6)
    ]


def test_a_family_is_named_once_and_gets_a_colour_of_its_own():
    rows = family_rows(5)
    rows[0][2], rows[3][2] = "Géographie", "geographie"
    families = edition_of("familles", delimited([["Famille", "Nom", "Thème"], *rows])).families
    assert [(one.name, len(one.cards)) for one in families] == [
        (f"Famille {n}", 6) for n in range(5)
    ]
    assert (families[0].domain, len({family.colour for family in families})) == ("Géographie", 5)


def test_a_domain_is_one_however_its_families_spell_it():
    rows = family_rows(5)
    rows[0][2], rows[6][2], rows[12][2] = "Géographie", "geographie", "Histoire"
    families = edition_of("familles", delimited([["Famille", "Nom", "Thème"], *rows])).families
    assert [one.domain for one in families[:3]] == ["Géographie", "Géographie", "Histoire"]


def test_families_must_be_whole_and_enough():
    reading = read("familles", delimited([["Famille", "Nom", "Thème"], *family_rows(2)[:-1]]))
    assert places(reading.problems) == [("families.too_few", None, ""), ("families.size", 12, "A")]


def test_rummy_steps_are_sizes_that_a_hand_can_hold():
    steps = edition_of("rummy", "Séries;Suites\n3 + 3;\n4;5\n;4 et 4\n").steps
    assert [(step.sets, step.runs) for step in steps] == [((3, 3), ()), ((4,), (5,)), ((), (4, 4))]
    problems = read("rummy", "Séries;Suites\n2;\n8;7\ndeux;\n").problems
    assert keys(problems) == ["cell.meld_too_small", "steps.too_large", "cell.not_sizes"]


def test_a_wama_goal_is_read_in_either_language():
    rows = "Nom;Texte;Objectif;Récompense\nA;a;2 femmes rouges + 1 homme au palier 4;8\n"
    edition = edition_of("wama", rows + "B;b;2 Red Women + 1 man at level 4;8\n", "secrets.csv")
    french, english = (secret.objective.needs for secret in edition.secrets)
    assert french == english
    assert [(n.count, n.colour, n.gender, n.level) for n in french] == [
        (2, "red", "woman", None),
        (1, None, "man", 4),
    ]
    assert edition.ancestors == LAYOUTS["wama"].ours().ancestors
    problems = read("wama", rows + "B;b;2 licornes;8\n", "secrets.csv").problems
    assert places(problems) == [("cell.goal_word", 3, "C")]
