"""Where a running server's faults are written: in its window, and in a file that can be sent."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any, Final

import gevent

LARGEST_LOG: Final = 1_000_000

logger = logging.getLogger("tablee")


@contextmanager
def logging_to(file: Path) -> Iterator[None]:
    window = logging.StreamHandler()
    window.setLevel(logging.WARNING)
    handlers: list[logging.Handler] = [window]
    with suppress(OSError):  # With PostgreSQL, the server needs no folder that it may write in.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(file, "a", LARGEST_LOG, 1, encoding="utf-8"))
    line = "%(asctime)s %(levelname)s %(message)s"
    logging.basicConfig(format=line, datefmt="%Y-%m-%dT%H:%M:%S%z", handlers=handlers, force=True)
    logger.setLevel(logging.INFO)
    gevent.get_hub().print_exception = _log_exception  # type: ignore[method-assign, assignment]
    logger.info("started: Tablée %s, Python %s, %s", version("tablee"), sys.version, sys.platform)
    try:
        yield
    finally:
        logger.info("stopped")


def _log_exception(_context: object, *exception: Any) -> None:
    """The context is left out, since a request's would hold its tokens."""
    logger.error("a task failed", exc_info=exception)
