from random import Random

import pytest

from tablee_projections.classes.classroom import Classroom, Pupil
from tablee_server.app.classes.lists import read_class_list
from tablee_server.errors import Malformed
from tests.support.class_lists import FOOTERS, LAYOUTS, TITLES, pasted_list
from tests.support.classes import SPREADSHEET

SPLIT = [("Léa", "MARTIN"), ("Sam", "BEN ALI"), ("Anne-Sophie", "N'DIAYE")]
WHOLE = [("Léa Martin", ""), ("Sam Ben Ali", ""), ("Anne-Sophie Roux", "")]
GIVEN = [("Léa", ""), ("Sam", ""), ("Inès", ""), ("Hugo", "")]


@pytest.mark.parametrize(
    "pasted",
    [
        "MARTIN Léa\nBEN ALI Sam\nN'DIAYE Anne-Sophie",
        "\ufeffLéa MARTIN \r\n\r\nSam\u00a0BEN ALI\r\nAnne-Sophie N'DIAYE\r\n",
        "MARTIN\tLéa\nBEN ALI\tSam\nN'DIAYE\tAnne-Sophie",
        "MARTIN, Léa\nBEN ALI, Sam\nN'DIAYE, Anne-Sophie",
        "1\tMARTIN\tLéa\t12/03/2014\tF\n2\tBEN ALI\tSam\t01/11/2013\tM\n"
        "3\tN'DIAYE\tAnne-Sophie\t30/06/2014\tF",
        "MARTIN      Léa    12/03/2014\nBEN ALI     Sam    01/11/2013\nN'DIAYE     Anne-Sophie",
        "N°;Prénom;NOM;Nom\n1;Léa;MARTIN;Roy\n2;Sam;BEN ALI;Roy\n3;Anne-Sophie;N'DIAYE;Roy",
        '"Last name","First name"\n"MARTIN","Léa"\n"BEN ALI","Sam"\n"N\'DIAYE","Anne-Sophie"',
        "Collège Ovide\t\nÉlève\tSexe\nMARTIN Léa\tF\nBEN ALI Sam\tM\nN'DIAYE Anne-Sophie\tF",
        "```csv\n**MARTIN**,Léa\nBEN ALI,Sam\nN'DIAYE,Anne-Sophie\n```",
        "| Nom | Prénom |\n|---|---|\n| MARTIN | Léa |\n| BEN ALI | Sam |\n"
        "| N'DIAYE | Anne-Sophie |",
        "MARTIN Le\u0301a\nBEN ALI Sam\nN'DIAYE Anne-Sophie\n3 e\u0301le\u0300ves",
        "1. MARTIN Léa\n2) BEN ALI Sam (01/11/2013)\n3 - N'DIAYE Anne-Sophie",
        '"MARTIN, Léa" <l@x.test>; Sam BEN ALI <s@x.test>; N\'DIAYE Anne-Sophie <a@x.test>',
        "Bonjour,\nVoici la liste de la 6e B :\n> - MARTIN Léa\n> - BEN ALI Sam\n"
        "> - N'DIAYE Anne-Sophie\nBien cordialement,\nLa vie scolaire",
    ],
)
def test_a_family_name_is_found_by_its_header_or_its_capitals(pasted):
    assert read_class_list(pasted).names == SPLIT


@pytest.mark.parametrize(
    "pasted",
    [
        "Léa Martin\nSam Ben Ali\nAnne-Sophie Roux",
        "Léa\tMartin\nSam\tBen Ali\nAnne-Sophie\tRoux",
        "Nom\nLéa Martin\nSam Ben Ali\nAnne-Sophie Roux",
        "Léa Martin\tAnne-Sophie Roux\nSam Ben Ali\t",
        "À : Léa Martin <l@x.test>, Sam Ben Ali <s@x.test>, anne-sophie.roux@x.test",
        "Léa Martin,lea@x.test\nSam Ben Ali,sam@x.test\nAnne-Sophie Roux,as@x.test",
    ],
)
def test_a_name_whose_parts_cannot_be_told_apart_stays_whole(pasted):
    assert read_class_list(pasted).names == WHOLE


@pytest.mark.parametrize(
    "pasted",
    [
        "Léa, Sam, Inès et Hugo.",
        "Léa;Sam;Inès;Hugo",
        "Léa, Sam, Inès,\nHugo",
        "Léa, Sam,\nInès, Hugo",
        "Voici mes élèves : Léa, Sam, Inès, Hugo",
        "Table 1\tTable 2\tTable 3\nLéa\tInès\tHugo\nSam\t\t",
        "Groupe A : Léa, Sam\nGroupe B : Inès, Hugo",
        "• Léa\n• Sam\n\n• Inès\n• Hugo",
    ],
)
def test_given_names_may_share_a_line(pasted):
    assert read_class_list(pasted).names == GIVEN


def test_a_dash_may_also_join_the_parts_of_a_name():
    read = read_class_list("MARTIN - Léa\nSam DUPONT - ROUX\nPETIT Anne - Sophie").names
    assert read == [("Léa", "MARTIN"), ("Sam", "DUPONT ROUX"), ("Anne Sophie", "PETIT")]


@pytest.mark.parametrize(
    "pasted",
    [
        'Student Name,ID\n"Smith, John",123\n"Van Dyke, Mary Ann",124\n"Li, Bo",125',
        "Smith, John\t123\nVan Dyke, Mary Ann\t124\nLi, Bo\t125",
    ],
)
def test_within_a_cell_a_comma_follows_the_family_name(pasted):
    names = [("John", "Smith"), ("Mary Ann", "Van Dyke"), ("Bo", "Li")]
    assert read_class_list(pasted).names == names


def test_names_that_look_like_something_else_are_kept():
    names = ["Élève 1", "Léa B.", "مريم", "李", "Cher Diallo", "BONNE Marie", "<b>Zoé</b>"]
    read = read_class_list("\n".join(names)).names
    assert [" ".join(filter(None, name[::-1])) for name in read] == names


FOUR = [("Léa", "MARTIN"), ("Sam", "BENALI"), ("Inès", "DUPONT"), ("Hugo", "PAGE")]


@pytest.mark.parametrize("line", TITLES + FOOTERS)
@pytest.mark.parametrize("between", [" ", "\t", ";", ", "])
def test_a_title_a_teacher_or_a_total_is_no_pupil(line, between):
    names = [f"{family}{between}{given}" for given, family in FOUR]
    for lines in ([line, *names], [*names, line], [*names[:2], line, *names[2:]]):
        read = read_class_list("\n".join(lines))
        assert (read.names, len(read.ignored)) == (FOUR, 1)


@pytest.mark.parametrize(
    "row",
    [
        "{family}\t{given}\t{sex}",
        "{sex};{given};{family};Demi-pensionnaire",
        "{family} {given}\t{sex}\tParis",
        "{family} {given} {sex}",
        "{family} {given} 12/03/2014 {sex[0]}",
        "{family} {given} 6e A",
        "6e A\t{family}\t{given}",
        "Collège Ovide;{family};{given}",
        "{civility} {family} {given}",
        "{family} {given} (externe)",
        "{family} {given} - PAP",
        "{family} {given} – redouble",
    ],
)
def test_what_else_a_row_says_of_a_pupil_is_no_part_of_their_name(row):
    sexes = [("Féminin", "Mme"), ("Masculin", "M.")] * 2
    rows = [
        row.format(given=given, family=family, sex=sex, civility=civility)
        for (given, family), (sex, civility) in zip(FOUR, sexes, strict=True)
    ]
    assert read_class_list("\n".join(rows)).names == FOUR


@pytest.mark.parametrize(
    ("given", "family"),
    [
        ("Erwan", "Le BIHAN"),
        ("Anne", "de La TOUR"),
        ("Jeanne", "d'ARC"),
        ("Ian", "McDONALD"),
        ("Eva", "van der BERG"),
        ("Lou", "MARTIN du GARD"),
        ("Ben", "MARTIN"),
        ("Marie Lou", "El AMRANI"),
    ],
)
def test_a_particle_belongs_to_the_family_name(given, family):
    for pasted in (f"{family} {given}", f"{given} {family}"):
        assert read_class_list(pasted).names == [(given, family)]


@pytest.mark.parametrize(
    "header",
    [
        "Nom élève;Nom d'usage élève;Prénom élève;Prénom d’usage",
        "NOM_DE_NAISSANCE;NOM_USAGE;PRENOM;PRENOM_USUEL",
        "Legal surname;Preferred surname;Student first name;Preferred name",
    ],
)
def test_a_name_in_use_comes_before_the_legal_one_where_it_is_filled(header):
    rows = "MARTIN;ROUX;Léa;\nBENALI;;Samuel;Sam\nDUPONT;-;Inès;"
    read = read_class_list(f"{header}\n{rows}")
    assert read.names == [("Léa", "ROUX"), ("Sam", "BENALI"), ("Inès", "DUPONT")]


def test_a_name_in_use_replaces_the_family_name_within_a_whole_name():
    read = read_class_list("Élève;Nom d'usage\nMARTIN Léa;ROUX\nROY Sam;")
    assert read.names == [("Léa", "ROUX"), ("Sam", "ROY")]


def test_under_a_lone_header_a_comma_is_part_of_the_name():
    read = read_class_list("Student name\nSmith, John\nDoe, Jane")
    assert read.names == [("John", "Smith"), ("Jane", "Doe")]


def test_beside_a_surname_a_name_is_the_given_one():
    assert read_class_list("Name,Surname\nLéa,Martin").names == [("Léa", "Martin")]


def test_doubtful_lines_are_marked_and_the_others_are_not():
    lines = "6e A|Mme Durand|Les Hirondelles|ROY Léa|ROY Léa|Thi Van NGUYEN|PAGE Hugo"
    read = read_class_list(lines.replace("|", "\n"))
    assert [(line.kept, line.doubt) for line in read.lines] == [
        *((False, None), (False, "left_out"), (True, "unusual")),
        *((True, "repeated"), (True, "repeated"), (True, "cut"), (True, None)),
    ]


@pytest.mark.parametrize(
    ("pasted", "swapped"),
    [
        ("LÉA Martin", ("LÉA", "Martin")),
        ("Le Bihan Erwan", ("Erwan", "Le Bihan")),
        ("Martin\tMarie Lou\nRoy\tSam", ("Marie Lou", "Martin")),
        ("Léa", None),
    ],
)
def test_each_line_says_what_it_would_be_the_other_way_round(pasted, swapped):
    assert read_class_list(pasted).lines[0].swapped == swapped


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_class_in_any_layout_reads_back_whatever_surrounds_it(layout):
    for count in (*range(1, 9), *Random(layout).sample(range(9, 96), 12), 96):
        pasted, pupils = pasted_list(layout, count, Random(f"{layout} {count}"))
        assert read_class_list(pasted).names == pupils, pasted


def test_a_class_is_made_of_the_lines_as_the_teacher_amended_them(make):
    room = make("ignored", pupils=[{"given": "Léa", "family": "Total"}, {"given": "Mme Roy"}])
    room.do("enrol", pupils=[{"given": "6e A"}])
    assert [pupil["label"] for pupil in room.view["pupils"]] == ["Léa", "Mme Roy", "6e A"]
    assert room.send("enrol", pupils=[{"given": " "}]).refusal == (400, "name_missing")


def test_what_was_left_out_is_said():
    assert read_class_list(f"Bonjour,\n{SPREADSHEET}").ignored == [
        "Bonjour,",
        "Nom Prénom Né(e) le Classe",
    ]


@pytest.mark.parametrize(
    ("pasted", "code"),
    [("Léa\n" + "x" * 41, "class_list_name"), ('Léa\n"Sam\nInès', "class_list_quote")],
)
def test_a_line_that_cannot_be_a_name_is_quoted_in_the_refusal(pasted, code):
    with pytest.raises(Malformed) as refused:
        read_class_list(pasted)
    assert refused.value.code == code
    assert pasted.splitlines()[1] in refused.value.values.values()


def test_namesakes_are_told_apart_by_as_little_as_it_takes():
    names = [
        "Léa Martin",
        "Léa Marchand",
        "léa Dupont",
        "Sam Roy",
        "Sam Roy",
        "Noé Roy",
        "Zoé ",
        "Zoé ",
    ]
    pupils = tuple(Pupil(number, *name.split(" ")) for number, name in enumerate(names))
    assert list(Classroom("a", "", "monovide", pupils=pupils).labels().values()) == [
        *("Léa Mart.", "Léa Marc.", "léa D.", "Sam (1)", "Sam (2)"),
        *("Noé", "Zoé (1)", "Zoé (2)"),
    ]
