"""A start that fails for a reason that its user can mend."""

import click


class CannotStart(click.ClickException):
    """The terminal is told `problem`. A window shows the message `start.REASON`, with no option."""

    def __init__(self, problem: str, reason: str, **values: object) -> None:
        super().__init__(problem)
        self.reason = reason
        self.values = {name: str(value) for name, value in values.items()}
