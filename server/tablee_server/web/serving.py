"""The gevent server."""

import socket
from typing import Any

from flask import Flask
from gevent import socket as green_socket
from gevent.pywsgi import WSGIHandler, WSGIServer


class _Handler(WSGIHandler):
    def handle(self) -> None:
        # Otherwise each move waits 40 ms for an acknowledgement that is being held back.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle()


def listen(host: str, port: int) -> Any:
    """Take the port, or raise `OSError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    taken = socket.create_server((host, port), family=family, backlog=1024)
    return green_socket.socket(fileno=taken.detach())


def server_for(app: Flask, listener: Any) -> WSGIServer:
    return WSGIServer(listener, app, log=None, handler_class=_Handler)
