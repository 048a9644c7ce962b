"""The `tablee` command."""

import io
import sys
from pathlib import Path
from pkgutil import resolve_name
from tempfile import mkdtemp
from typing import Final

import click

from tablee_server.cli.scratch import temporary_files_in

#: Each is imported only when it is run: an audit need not wait for the web server to load.
_COMMANDS: Final = {
    "serve": "serve:serve",
    "print": "printing:print_",
    "simulate": "simulate:simulate",
    "conformance": "conformance:conformance",
    "verify": "records:verify",
    "replay": "records:replay",
    "audit": "audit:audit",
    "edition": "editions:edition",
    "backup": "backups:backup",
    "restore": "backups:restore",
    "key": "keys:key",
}
_PRINTING: Final = ("print", "audit", "edition")


class _ServeByDefault(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"{__name__}.{_COMMANDS[cmd_name]}") if cmd_name in _COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_ServeByDefault)
@click.version_option(package_name="tablee")
@click.pass_context
def main(context: click.Context) -> None:
    """Banker, referee and scorekeeper for games played at a real table.

    With no command, runs the server.
    """
    # A name that the terminal cannot show must not stop the program.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if context.invoked_subcommand in _PRINTING:
        context.with_resource(temporary_files_in(Path(mkdtemp(prefix="tablee-"))))
