"""Pages become a PDF. WeasyPrint is imported only here and only then: it needs Pango."""

import ctypes
import gc
import io
import os
import posixpath
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, Final

from tablee_printables.press.art import Collage, Face, faces_in
from tablee_printables.press.markup import Renderer
from tablee_printables.press.options import Options
from tablee_printables.press.stamping import Stamper
from tablee_printables.press.unprintable import Misprint, OutOfOrder, summary
from tablee_printables.report import AuditReport

#: Told how many steps are done, and how many there are.
Progress = Callable[[int, int], object]
_SYSTEMS: Final = {"win32": "windows", "darwin": "macos"}
#: Homebrew's folder on Apple silicon, then Intel's, and the system's.
MAC_LIBRARIES: Final = ("/opt/homebrew/lib", "/usr/local/lib", "/usr/lib")


def write_pdf(
    pages: Sequence[Collage],
    renderer: Renderer,
    title: str,
    bookmarks: Mapping[int, str] | None = None,
    progress: Progress | None = None,
    *,
    preview: bool = False,
) -> bytes:
    """A text that is too long is an error, except in a `preview`, where it shows as it is."""
    faces = list(dict.fromkeys(face for page in pages for face in faces_in(page)))
    # Painting and saving take about as long as laying out.
    done, steps = 0, 2 * len(faces)

    def advance(count: int) -> None:
        nonlocal done
        done += count
        if progress:
            progress(done, steps)

    def stamp(_document: object, pdf: Any) -> None:
        stamper = Stamper(pdf, faces)
        for page in pages:
            stamper.add_page(page)
        if bookmarks:
            stamper.add_bookmarks(bookmarks)

    with _seldom_collecting():
        document, too_long = _typesetter(renderer).set(faces, advance)
        if too_long and not preview:
            raise summary(too_long)[0]
        document.metadata.title = title
        written: bytes = document.write_pdf(finisher=stamp)
    advance(len(faces))
    return written


def proofread(faces: Sequence[Face], renderer: Renderer) -> dict[Face, list[Misprint]]:
    with _seldom_collecting():
        found: dict[Face, list[Misprint]] = _typesetter(renderer).proofread(faces)
    return found


def write_document(template: str, language: str, context: Mapping[str, object]) -> bytes:
    """Text that flows over as many pages as it takes, in the look of its template's folder."""
    renderer = Renderer(posixpath.dirname(template), Options(language=language))
    written: bytes = _typesetter(renderer).flow(renderer.text(template, context)).write_pdf()
    return written


def print_report(report: AuditReport, replay: str | None = None) -> bytes:
    """With the address of the game's `replay`, each finding links to its moment."""
    context = {"report": report, "replay": replay}
    return write_document("audit/report.html", report.language, context)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Layout makes many objects and keeps them all, so looking for garbage is time lost."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _point_to_pango() -> None:
    """WeasyPrint calls `ctypes.util.find_library`, which reads these variables each time."""
    if sys.platform == "darwin":
        # Only Homebrew's own Python looks there by itself.
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", ":".join(MAC_LIBRARIES))
    elif sys.platform == "win32":
        # The download's libraries are beside its Python, and must not mix with another program's.
        ours, path = str(Path(sys.executable).parent), os.environ.get("PATH", "")
        os.environ["PATH"] = f"{ours};{path.removeprefix(f'{ours};')}"


def _spell_temporary_folder_in_ascii() -> None:
    """WeasyPrint copies the fonts there, and on Windows, Fontconfig loses a path with an accent."""
    if sys.platform == "win32":
        short = ctypes.create_unicode_buffer(1024)
        ctypes.windll.kernel32.GetShortPathNameW(tempfile.gettempdir(), short, len(short))
        tempfile.tempdir = short.value or tempfile.tempdir


def _typesetter(renderer: Renderer) -> Any:
    _point_to_pango()
    _spell_temporary_folder_in_ascii()
    try:
        # WeasyPrint prints advice of its own before it fails.
        with redirect_stdout(io.StringIO()):
            from tablee_printables.press.typesetting import Typesetter
    except OSError as error:
        raise OutOfOrder(f"print_pango_{_SYSTEMS.get(sys.platform, 'linux')}") from error
    return Typesetter(renderer)
