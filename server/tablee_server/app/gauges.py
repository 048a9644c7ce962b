"""How a server stands, read only when Prometheus asks."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client.core import GaugeMetricFamily as Gauge

from tablee_server.app.machine import Machine
from tablee_server.errors import Unavailable


@dataclass
class Gauges:
    machine: Machine

    def collect(self) -> Iterator[Gauge]:
        yield from self._of_memory()
        yield from self._of_database()
        yield from self._of_disk()

    def _of_memory(self) -> Iterator[Gauge]:
        spaces = self.machine.server.in_memory()
        rooms = [room for space in spaces for room in space.presence.rooms.values()]
        yield Gauge("tablee_sockets", "Open sockets.", sum(len(room.watchers) for room in rooms))
        yield Gauge(
            "tablee_tables_in_memory", "Tables in use.", len(self.machine.server.live_tables)
        )
        jobs = Gauge("tablee_jobs", "Long jobs, running or waiting.", labels=["queue"])
        for name, queue in self.machine.server.jobs.items():
            jobs.add_metric([name], queue.length)
        yield jobs

    def _of_database(self) -> Iterator[Gauge]:
        try:
            spaces = self.machine.server.spaces.count()
        except Unavailable:
            spaces = None
        yield Gauge("tablee_database_up", "Whether the database answers.", spaces is not None)
        if spaces is not None:
            yield Gauge("tablee_spaces", "Spaces, besides the operator's.", spaces)

    def _of_disk(self) -> Iterator[Gauge]:
        if folder := self.machine.folder:
            free = shutil.disk_usage(folder).free
            yield Gauge("tablee_disk_free_bytes", "Room left on the data folder's disk.", free)
