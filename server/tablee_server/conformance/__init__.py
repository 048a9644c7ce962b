"""What must hold for any game, ours or not. `tablee conformance` and our tests both run it."""


class Nonconformity(Exception):
    """It says what the game's author must mend."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Nonconformity(otherwise)
