"""A fresh server in a tenth of a second, where a new interpreter takes two to show its first page.

It runs the same command, in a process of its own. It has the environment of the first one that
was started, so a test that changes the environment needs a plain `Server`.
"""

import multiprocessing
import os
import sys

from tests.support.server import COMMAND, Server


def _serve(arguments, output, errors):
    from tablee_server.cli import main

    sys.stdout = os.fdopen(os.dup(output.fileno()), "w", encoding="utf-8")
    os.dup2(os.open(errors, os.O_WRONLY | os.O_APPEND), 2)
    main(arguments)


class _Fork:
    """As much of a `Popen` as a `Server` needs."""

    def __init__(self, arguments, errors):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.warm"])
        errors.touch()
        ours, theirs = context.Pipe(duplex=False)
        with ours, theirs:
            self._process = context.Process(target=_serve, args=(arguments, theirs, errors))
            self._process.daemon = True
            self._process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()), encoding="utf-8")
        self.pid, self.kill = self._process.pid, self._process.kill
        self.terminate = self._process.terminate

    def wait(self, seconds=None):
        self._process.join(seconds)
        return self._process.exitcode


class _ForkedServer(Server):
    def launch(self, command):
        return _Fork([str(argument) for argument in command[len(COMMAND) :]], self.errors)


def quick_server(data, *arguments):
    """Windows cannot fork, and on macOS it is not safe."""
    return (_ForkedServer if sys.platform == "linux" else Server)(data, *arguments)
