"""`tests/format1` is never edited, so it is given the one module that it knows by an old name."""

import sys

from tablee_server import registry

sys.modules["tablee_printables.editions.layouts"] = registry
