"""Why something cannot be printed: a code and values, worded as a refusal is."""

from functools import partial
from typing import Any


class Unprintable(Exception):
    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, **self.values), ()


class OutOfOrder(Unprintable):
    """The fault is this computer's, not the order's."""
