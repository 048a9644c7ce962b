"""Processor time of reading 2,000 questions, of refusing files, and of a card's preview.

python -m tests.benchmarks.editions
"""

import json
from statistics import median
from time import process_time

from tablee_printables.editions.writing import grids_of
from tablee_printables.orders import preview_piece
from tablee_printables.press.options import Options
from tablee_server.editor.drafts import EditionDraft
from tablee_server.editor.misprints import misprints_in
from tablee_server.editor.previews import check
from tablee_server.registry import LAYOUTS
from tablee_server.simulation.trial import trial
from tests.printables.editions.test_limits import BEYOND
from tests.support.editions import edition_of, ods, questions_csv, read, xlsx


def seconds(function, *arguments, runs=3):
    def once():
        start = process_time()
        function(*arguments)
        return process_time() - start

    return median(once() for _ in range(runs))


def preview(draft):
    preview_piece(draft.state, check(draft, ("questions", 9))[1], Options(), ())


def main():
    text, layout = questions_csv(2000), LAYOUTS["monovide"]
    rows = [line.split(";") for line in text.splitlines()]
    for kind, file in {"csv": text, "xlsx": xlsx(Quiz=rows), "ods": ods(Quiz=rows)}.items():
        print(f"2,000 questions from {kind}: {seconds(edition_of, 'monovide', file):.2f} s")
    for edition in (layout.ours(), edition_of("monovide", text)):
        draft = EditionDraft(
            "monovide", json.dumps(grids_of(layout, edition)).encode(), set(), "fr"
        )
        count = len(edition.questions)
        print(f"check and preview, {count} questions: {seconds(preview, draft):.2f} s")
    cards = "Famille;Nom;Texte\n" + "".join(
        f"F{n // 6};N{n};{'Un fait. ' * 9}\n" for n in range(144)
    )
    for game, file in (("monovide", text), ("familles", cards)):
        took = seconds(misprints_in, game, edition_of(game, file), runs=1)
        print(f"proofreading {len(file.splitlines()) - 1} new cards of {game}: {took:.2f} s")
    for cause, file in BEYOND:
        print(f"refusing with {cause}: {seconds(read, 'monovide', file(), runs=1):.2f} s")
    for game, one in LAYOUTS.items():
        print(f"trial of {game}: {seconds(trial, game, one.ours(), runs=1):.2f} s")


if __name__ == "__main__":
    main()
