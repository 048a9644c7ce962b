"""The deeds of a real box, whose figures the edition may lack."""

from random import Random

from tablee_events.board_edition import Figures


def read_figures(random: Random, figures: Figures, price: int, rent: int) -> dict[str, int]:
    """What an edition lacks, as read off the real box. Half the time nobody finds the rent."""
    read = {"price": price, "rent": rent} if random.random() < 0.5 else {"price": price}
    missing = {name for name, known in figures.items() if known is None}
    return {name: figure for name, figure in read.items() if name in missing}
