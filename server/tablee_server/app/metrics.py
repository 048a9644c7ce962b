"""What this process counts for Prometheus. A label's values come from the code, never a request."""

from typing import Final

from prometheus_client import Counter, Histogram

COMMAND_SECONDS: Final = Histogram(
    "tablee_command_seconds",
    "The time to judge and store a command, or to refuse it.",
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
)
REQUESTS: Final = Counter("tablee_requests", "HTTP requests answered.", ["route", "status"])
FAULTS: Final = Counter("tablee_faults", "Refusals for which the server is at fault.", ["code"])
