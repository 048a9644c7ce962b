"""The figures that Al Masjid's rulebook fixes, whatever the edition."""

from typing import Final

from msgspec import Struct

BRICKS: Final = 3


class Sums(Struct, frozen=True):
    """In dinars. A game pins them when it starts."""

    treasury: int
    starting_cash: int
    salary: int
    least_bid: int
    itikaf: int
    brick: int
    dome: int


SUMS: Final = Sums(
    treasury=14_700, starting_cash=1400, salary=200, least_bid=20, itikaf=40, brick=400, dome=600
)
