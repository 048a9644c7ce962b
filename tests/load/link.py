"""A lean Socket.IO client, so that the load generator is not what gets measured."""

import asyncio
import json
import re
from itertools import count

from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate

PATIENCE = 60


class Link(asyncio.Protocol):
    """It decodes no view: it looks for the number that says which state a message shows."""

    def __init__(self, namespace, auth, version_field, compressed):
        self._prefix = f"{namespace}," if namespace else ""
        self._auth = auth
        self._version = re.compile(rf'"{version_field}":(\d+)')
        self._extensions = [PerMessageDeflate()] if compressed else []
        self._protocol = WSConnection(ConnectionType.CLIENT)
        self._parts, self._ids, self._answers = [], count(1), {}
        self._wanted = None
        self.connected = asyncio.get_running_loop().create_future()
        self.version, self.received = -1, 0

    @classmethod
    async def open(cls, port, auth, namespace="", version_field="version", compressed=False):
        _, link = await asyncio.get_running_loop().create_connection(
            lambda: cls(namespace, auth, version_field, compressed), "127.0.0.1", port
        )
        await asyncio.wait_for(link.connected, PATIENCE)
        return link

    def emit(self, *arguments):
        self._send(f"42{self._prefix}{json.dumps(arguments)}")

    def call(self, *arguments):
        """Gives a future of the acknowledgement."""
        if self.transport.is_closing():
            raise ConnectionError("the socket closed")
        number = next(self._ids)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        self._send(f"42{self._prefix}{number}{json.dumps(arguments)}")
        return answer

    async def showing(self, version):
        if self.version < version:
            if self.transport.is_closing():
                raise ConnectionError("the socket closed")
            self._wanted = version, asyncio.get_running_loop().create_future()
            await self._wanted[1]

    def close(self):
        self.transport.abort()

    def connection_made(self, transport):
        self.transport = transport
        target = "/socket.io/?EIO=4&transport=websocket"
        request = events.Request("127.0.0.1", target, extensions=self._extensions)
        transport.write(self._protocol.send(request))

    def connection_lost(self, error):
        waiting = [self.connected, *self._answers.values(), *(self._wanted or ())[1:]]
        for future in waiting:
            if not future.done():
                future.set_exception(ConnectionError("the socket closed"))

    def data_received(self, data):
        self.received += len(data)
        self._protocol.receive_data(data)
        for event in self._protocol.events():
            if isinstance(event, events.TextMessage):
                self._parts.append(event.data)
                if event.message_finished:
                    self._take("".join(self._parts))
                    self._parts.clear()
            elif isinstance(event, events.RejectConnection):
                self.connected.set_exception(ConnectionRefusedError(event.status_code))

    def _send(self, text):
        self.transport.write(self._protocol.send(events.TextMessage(text)))

    def _take(self, text):
        if text.startswith("42") and (found := self._version.search(text)):
            self.version = int(found[1])
            if self._wanted and self.version >= self._wanted[0]:
                self._wanted[1].set_result(None)
                self._wanted = None
        elif text.startswith("43"):
            number, _, answer = text[2:].partition("[")
            self._answers.pop(int(number)).set_result(json.loads(answer[:-1]))
        elif text == "2":
            self._send("3")
        elif text.startswith("0"):
            self._send(f"40{self._prefix}{json.dumps(self._auth)}")
        elif text.startswith("40"):
            self.connected.set_result(None)
        elif text.startswith("44"):
            self.connected.set_exception(ConnectionRefusedError(json.loads(text[2:])))
