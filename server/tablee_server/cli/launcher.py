"""What a desktop icon runs: `tablee serve`, with no terminal to read."""

import logging
import os
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import click
import platformdirs

from tablee_server.cli.failures import CannotStart
from tablee_server.cli.window import show
from tablee_templates.messages import LANGUAGES, messages


def main() -> int:
    try:
        _serve()
    except Exception as error:
        log = platformdirs.user_log_path("tablee", appauthor=False) / "start.log"
        _note(error, log)
        show(_explanation(error, log), log)
        return 1
    return 0


def _serve() -> None:
    # `pythonw` has no output, and a Linux desktop would file the owner's link in its journal.
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(sys.stdout if "--help" in sys.argv else nowhere),
        redirect_stderr(sys.stderr or nowhere),
    ):
        from tablee_server.cli.serve import serve  # A broken install is a failure to show too.

        serve.main(sys.argv[1:], "tablee", standalone_mode=False, windows_expand_args=False)


def _note(error: Exception, log: Path) -> None:
    """Not in the data folder, which may be the trouble."""
    with suppress(OSError):
        log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        line = "%(asctime)s %(message)s"
        logging.basicConfig(filename=log, filemode="w", encoding="utf-8", format=line, force=True)
        logging.error("%s, Python %s", sys.platform, sys.version, exc_info=error)


def _explanation(error: Exception, log: Path) -> list[str]:
    """In each language, since no browser has told us which is read here."""
    reason, values = (
        (error.reason, error.values) if isinstance(error, CannotStart) else ("fault", {})
    )
    keys = "start.failed", f"start.{reason}", "start.log"
    told = [
        " ".join(messages(language)[key] for key in keys).format(**values) for language in LANGUAGES
    ]
    detail = error.format_message() if isinstance(error, click.ClickException) else repr(error)
    return [*told, str(log), detail]


if __name__ == "__main__":
    sys.exit(main())
