"""Taking a port."""

import errno
from typing import Any, Final

from tablee_server.cli.failures import CannotStart
from tablee_server.web.wsgi import listen

DEFAULT_PORT: Final = 8642
PORTS_TRIED: Final = 20
#: Windows gives the second for a port that it has reserved, or that a program holds exclusively.
_TAKEN: Final = (errno.EADDRINUSE, errno.EACCES)


def take_port(host: str, port: int) -> Any:
    try:
        return listen(host, port)
    except OSError as error:
        raise _failure(host, port, error) from error


def take_first_free_port(host: str, first: int) -> Any:
    for port in range(first, first + PORTS_TRIED):
        try:
            if not _is_held_on_localhost(port):
                return listen(host, port)
        except OSError as error:
            if error.errno not in _TAKEN:
                raise _failure(host, port, error) from error
    return take_port(host, 0)


def _is_held_on_localhost(port: int) -> bool:
    """Listening on all addresses may succeed even so, and our link would open the other program."""
    for host in ("127.0.0.1", "::1"):
        try:
            listen(host, port).close()
        except OSError as error:
            if error.errno in _TAKEN:
                return True
    return False


def _failure(host: str, port: int, error: OSError) -> CannotStart:
    if error.errno == errno.EADDRINUSE:
        problem = f"port {port} is in use, perhaps by Tablée itself: close it or use --port"
        return CannotStart(problem, "port_in_use", port=port)
    problem = f"cannot listen on {host}, port {port}: {error.strerror or error}"
    return CannotStart(problem, "cannot_listen", host=host, port=port)
