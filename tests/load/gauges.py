"""Percentiles, and what Linux says of a server's process."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from statistics import quantiles


def percentile(seconds, rank):
    """In milliseconds."""
    return 1000 * quantiles(seconds, n=100, method="inclusive")[rank - 1]


def spread(seconds):
    return f"p50 {percentile(seconds, 50):.2f} ms, p99 {percentile(seconds, 99):.2f} ms"


def _clock(pid):
    """A process's own clock counts nanoseconds, where /proc counts hundredths of a second."""
    return time.clock_gettime((~pid << 3) | 2)


def processor_seconds(server):
    return _clock(server.process.pid)


def family_seconds(server):
    """With its children's, living or ended."""
    pid = server.process.pid
    ended = sum(map(int, _status(Path(f"/proc/{pid}/stat"))[13:15]))
    seconds = _clock(pid) + ended / os.sysconf("SC_CLK_TCK")
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(_status(path)[1]) == pid:
                seconds += _clock(int(path.parent.name))
    return seconds


def _status(path):
    return path.read_text().rpartition(")")[2].split()


def megabytes(server):
    """The most that it has held in memory."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
