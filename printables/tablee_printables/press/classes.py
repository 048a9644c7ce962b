"""A class's papers as PDFs: its codes, its tally sheets and its report."""

from typing import Any

from tablee_printables.press.markup import Renderer
from tablee_printables.press.options import Options
from tablee_printables.press.pdf import write_document
from tablee_projections.classes.classroom import Classroom


def print_class_paper(
    paper: str, language: str, classroom: Classroom, context: dict[str, Any]
) -> bytes:
    renderer = Renderer("classes", Options(language=language))
    return write_document(renderer, f"classes/{paper}.html", classroom=classroom, **context)
