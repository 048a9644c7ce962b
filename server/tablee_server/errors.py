"""Why something was not done: a code and values, which the screen words."""

from collections.abc import Callable
from typing import Any, ClassVar

from tablee_projections.phrase import Phrase


class Refusal(Exception):
    """Against the rules."""

    #: What HTTP answers with.
    status: ClassVar[int] = 409

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values

    @property
    def phrase(self) -> Phrase:
        return Phrase(f"refusal.{self.code}", self.values)

    @property
    def details(self) -> dict[str, Any]:
        """What the answer holds beside its code and its message."""
        return {}

    def worded(self, say: Callable[..., str]) -> str:
        """`say` is a translator."""
        return say(self.phrase.key, **self.phrase.values)


class Malformed(Refusal):
    """Not understood."""

    status = 400


class NotAmong(Malformed):
    """A `field` takes one of a few values, which are `allowed`."""

    @property
    def phrase(self) -> Phrase:
        listed = ", ".join(map(str, self.values["allowed"]))
        return Phrase("refusal.not_among", {"field": self.values["field"], "known": listed})

    @property
    def details(self) -> dict[str, Any]:
        return {"allowed": self.values["allowed"]}


class Unidentified(Refusal):
    """The sender is nobody at this table."""

    status = 401


class Forbidden(Refusal):
    """Not the sender's to do."""

    status = 403


class Missing(Refusal):
    """There is no such thing."""

    status = 404


class TooLarge(Refusal):
    """More than the stated limit."""

    status = 413


class TooFast(Refusal):
    """Asked too often."""

    status = 429


class Unavailable(Refusal):
    """The store failed, and nothing changed."""

    status = 503


def is_one_table(refusal: Refusal) -> bool:
    """Whether a table cannot be opened for a reason of its own, so that the others still can."""
    return refusal.code in ("unknown_table", "table_damaged", "game_not_installed")
