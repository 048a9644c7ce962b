"""Where a request comes from, for the limits and queues that its sender shares with others."""

import socket
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from flask import has_request_context, request

from tablee_server.app.rate_limits import Client
from tablee_server.jobs.queue import Requester
from tablee_server.web import identity
from tablee_server.web.context import server
from tablee_server.web.cookies import cookie_token
from tablee_server.web.identity import space
from tablee_server.web.origins import origin
from tablee_server.web.realtime.websocket import CONNECTION


def address() -> str | None:
    """Behind our own proxy, the address that it added. Anyone else could make that header up."""
    peer = request.remote_addr
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    with suppress(ValueError):
        if server().addresses.public_url and ip_address(peer or "").is_private:
            return _subscriber(forwarded)
    return peer


def note_arrival() -> None:
    """For `before_request`."""
    if request.method == "GET" and request.remote_addr and not server().hosted:
        server().arrivals.note(request.remote_addr, origin(), cookie_token())


def _subscriber(forwarded: str) -> str:
    """With IPv6 a home or a school has a whole network, and may pick any address in it."""
    one = ip_address(forwarded)
    if isinstance(one, IPv6Address) and one.is_global and not one.ipv4_mapped:
        return str(ip_network((one, 64), strict=False).network_address)
    return str(one)


def client() -> Client:
    return Client(address(), identity.token())


def requester() -> Requester:
    if not has_request_context():
        return Requester()
    space_id = None if space() is server().first else space().id
    return Requester(identity.caller().owner, *client(), has_left, space_id)


def has_left() -> bool:
    """Whether the sender of this request has hung up."""
    connection = request.environ.get(CONNECTION)
    if connection is None:
        return False
    timeout = connection.gettimeout()
    try:
        connection.settimeout(0)
        return not connection.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return False
    except OSError:
        return True
    finally:
        with suppress(OSError):
            connection.settimeout(timeout)
