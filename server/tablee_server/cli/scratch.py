"""Temporary files, gathered in one folder that goes afterwards.

On Windows, WeasyPrint cannot remove its copies of the fonts, which are still open when it tries.
"""

import gc
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def temporary_files_in(folder: Path) -> Iterator[None]:
    usual, tempfile.tempdir = tempfile.tempdir, str(folder)
    try:
        yield
    finally:
        tempfile.tempdir = usual
        gc.collect()  # It closes the fonts.
        shutil.rmtree(folder, ignore_errors=True)
