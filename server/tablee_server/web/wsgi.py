"""The gevent server."""

import errno
import gc
import socket
import sys
from contextlib import suppress
from typing import Any, Final

import gevent
from flask import Flask
from gevent import socket as green_socket
from gevent.pywsgi import WSGIHandler, WSGIServer

from tablee_server.web.realtime.websocket import CONNECTION

#: A connection that is silent for longer is dropped. Proxies keep theirs for 60 s.
SILENCE_SECONDS: Final = 75
_SEND_BUFFER: Final = 128 * 1024
_OPEN_FILES: Final = 10_240


class _Handler(WSGIHandler):
    #: Windows has an error of its own for writing to a WebSocket that we have shut.
    ignored_socket_errors = (*WSGIHandler.ignored_socket_errors, errno.ESHUTDOWN)

    def handle(self) -> None:
        # Otherwise each move waits 40 ms for an acknowledgement that is being held back.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Or else the system would hold megabytes of old views for a phone that stopped reading.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        self.socket.settimeout(SILENCE_SECONDS)
        super().handle()

    def get_environ(self) -> Any:
        environ = super().get_environ()
        # Listening on `::`, we are given an IPv4 sender's address in IPv6's form.
        sender = str(environ.get("REMOTE_ADDR", "")).removeprefix("::ffff:")
        return environ | {CONNECTION: self.socket, "REMOTE_ADDR": sender}


def listen(host: str, port: int) -> Any:
    """Take the port, or raise `OSError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()  # Our QR codes hold IPv4 addresses.
    taken = socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    return green_socket.socket(fileno=taken.detach())


def server_for(app: Flask, listener: Any) -> WSGIServer:
    # Without a name, gevent asks the DNS for one, which can take half a minute.
    named = {"SERVER_NAME": listener.getsockname()[0]}
    return WSGIServer(listener, app, log=None, handler_class=_Handler, environ=named)


def tune_process() -> None:
    """Settings for a process that does nothing but serve. Call it once all is loaded."""
    # What is loaded by now stays for good, so no collection need look at it again.
    gc.freeze()
    # Every table waits for a collection, so they are small, and seldom look at all that is old.
    gc.set_threshold(1000, 2, 200)
    gevent.config.track_greenlet_tree = False
    # The writer thread needs the interpreter back between the statements of each commit.
    sys.setswitchinterval(0.0005)
    if sys.platform != "win32":
        import resource

        # Each phone takes a file, and macOS allows 256 unless asked for more.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
