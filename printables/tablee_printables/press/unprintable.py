"""Why something cannot be printed: a code and values, worded as a refusal is."""

from functools import partial
from typing import Any

from tablee_templates.voice import Voice


class Unprintable(Exception):
    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values

    def worded(self, voice: Voice) -> dict[str, Any]:
        """Its values, with the piece at fault, if there is one, named in the reader's language."""
        if "piece" not in self.values:
            return self.values
        kind, which = self.values["piece"]
        return self.values | {"piece": voice(f"print.named.{kind}", which=which)}

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, **self.values), ()


class OutOfOrder(Unprintable):
    """The fault is this computer's, not the order's."""
