"""The table of questions: with wrong answers, with a list of choices, or with neither."""

from string import ascii_uppercase
from typing import Final

from tablee_events.monovide.edition import Question
from tablee_printables.editions.assembly import Assembly, Row, Values
from tablee_printables.editions.cells import PROSE, Book, Text
from tablee_printables.editions.columns import REFERENCE, filled, number
from tablee_printables.editions.layout import Column, TableLayout, column
from tablee_printables.monovide.choices import MOST_CHOICES, RIGHT, WRONG, marks_in
from tablee_printables.monovide.quizzes import QuizIntake
from tablee_printables.spreadsheets.limits import CHARACTERS
from tablee_printables.spreadsheets.names import Name

_USUAL_WRONG: Final = 3
_ANSWER: Final = Text(longest=CHARACTERS)


def _wrong(n: int) -> Column:
    def spelt(*words: str) -> str:
        return "|".join([f"{word} {n}" for word in words] + list(words if n == 1 else ()))

    fr = spelt("Mauvaise réponse", "Fausse réponse", "Réponse fausse", "Mauvaise", "Faux", "Leurre")
    en = spelt(
        "Wrong answer", "Wrong", "Incorrect answer", "Incorrect", "Distractor", "Distracteur"
    )
    return column(f"wrong_{n}", fr, en, _ANSWER, spare=n > _USUAL_WRONG)


def _choice(n: int) -> Column:
    def spelt(*words: str) -> str:
        return "|".join(f"{word} {mark}" for word in words for mark in (ascii_uppercase[n - 1], n))

    fr, en = spelt("Choix", "Proposition", "Réponse"), spelt("Choice", "Option", "Answer")
    return column(f"choice_{n}", f"{fr}|{ascii_uppercase[n - 1]}", en, _ANSWER, spare=True)


def _also(n: int) -> Column:
    fr = f"Autre bonne réponse {n}|Bonne réponse {n + 1}" + "|Autre bonne réponse" * (n == 1)
    en = f"Other right answer {n}|Correct answer {n + 1}" + "|Other right answer" * (n == 1)
    return column(f"also_{n}", fr, en, _ANSWER, spare=True)


TABLE: Final = TableLayout(
    Name("questions", "Questions|Question|Quiz|QCM", "Questions"),
    (
        number(),
        column(
            "question",
            "Question|Questions|Énoncé|Intitulé|Texte de la question",
            "Question|Question text",
            PROSE,
            required=True,
            leading=True,
        ),
        column(
            "answer",
            "Réponse|Réponses|Bonne réponse|Bonnes réponses|Réponse correcte|Réponses correctes"
            "|Réponse attendue|Solution|Bonne réponse 1|N° de la bonne réponse"
            "|Numéro de la bonne réponse|Rang de la bonne réponse|Lettre de la bonne réponse",
            "Answer|Answers|Right answer|Correct answer|Correct answers|Correct|Correct option"
            "|Correct answer 1|Number of the right answer",
            _ANSWER,
            required=True,
        ),
        *map(_also, range(1, MOST_CHOICES)),
        *map(_wrong, range(1, MOST_CHOICES)),
        *map(_choice, range(1, MOST_CHOICES + 1)),
        column("answer_place", "Place de la réponse", "Place of the answer", spare=True),
        column("question_type", "Type de question", "Question type", spare=True),
        column("image_link", "Lien de l'image", "Image link", PROSE, spare=True),
        column("book", "Livre", "Book", Book(1, 15)),
        REFERENCE,
        column(
            "topic",
            "Thème|Thèmes|Chapitre|Catégorie|Sujet|Leçon|Séquence|Notion|Paquet",
            "Topic|Topics|Chapter|Category|Subject|Lesson|Unit|Deck",
            first_counts=True,
        ),
    ),
    shown_first=True,
    intake=QuizIntake(),
)


def check(assembly: Assembly) -> None:
    assembly.number("questions")
    topics: dict[str, str] = {}
    for row in assembly["questions"]:
        if topic := row.get("topic"):
            row.values["topic"] = topics.setdefault(" ".join(topic.casefold().split()), topic)
        keys = [key for key in (*RIGHT, *WRONG) if key in row.values]
        for at, key in enumerate(keys):
            if row.get(key) in map(row.get, keys[:at]):
                assembly.fault(row.at(key), "questions.same_choice", text=row.get(key))
        if len(keys) > MOST_CHOICES:
            assembly.fault(row.at(keys[-1]), "questions.too_many_choices", most=MOST_CHOICES)
        also, wrong = ([row.get(key) for key in keys if key in kind] for kind in (RIGHT[1:], WRONG))
        order = (
            _order(assembly, row, 1 + len(also), len(keys))
            if wrong and row.get("answer_place")
            else []
        )
        row.values |= {"also": also, "wrong": wrong, "order": order}


def _order(assembly: Assembly, row: Row, right: int, count: int) -> list[int]:
    """The right answers stand where the row says, and the wrong ones fill the other places."""
    places = marks_in(row.get("answer_place"))
    if not len(places) == len(set(places)) == right or max(places) >= count:
        last = ascii_uppercase[count - 1]
        assembly.fault(row.at("answer_place"), "questions.place", count=right, last=last)
        return []
    wrong = iter(range(right, count))
    return [places.index(at) if at in places else next(wrong) for at in range(count)]


def row_of(question: Question) -> Values:
    right = range(len(question.right) if question.order else 0)
    return filled(
        question,
        **dict(zip(RIGHT, question.right, strict=False)),
        **dict(zip(WRONG, question.wrong, strict=False)),
        answer_place=", ".join(ascii_uppercase[question.order.index(one)] for one in right),
    )
