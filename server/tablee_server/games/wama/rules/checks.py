"""What public facts allow the server to check."""

from collections import Counter
from collections.abc import Container
from typing import Annotated

from msgspec import Meta

from tablee_events.wama.places import PLACES, ROOT, below, level_of
from tablee_projections.wama.state import Wama
from tablee_projections.wama.tree import Tree
from tablee_server.engine.fields import Number
from tablee_server.errors import Refusal

#: Card numbers by place, from place 1; none where no card lies.
Layout = Annotated[tuple[Number | None, ...], Meta(max_length=len(PLACES))]


def require_following(state: Wama) -> None:
    if not state.options.follows:
        raise Refusal("wama_scores_only")


def require_cards(state: Wama, cards: str) -> None:
    if state.options.cards != cards:
        raise Refusal(f"wama_{state.options.cards}_cards")


def require_among(card: int, deck: Container[int], name: str) -> None:
    if card not in deck:
        raise Refusal(f"wama_not_{name}", number=card)


def require_unclaimed(state: Wama, card: int, *, but_by: int | None = None) -> None:
    if (owner := state.owners.get(card, but_by)) != but_by:
        raise Refusal("wama_claimed", number=card, seat=owner)


def require_unseen(state: Wama, card: int) -> None:
    """A branch card that may come out of a hand or of the pile."""
    require_among(card, state.edition.ancestor, "ancestor")
    require_unclaimed(state, card)
    if card in state.face_up.values():
        raise Refusal("wama_face_up", number=card)


def require_tree(state: Wama, seat: int, layout: Layout) -> None:
    """A whole tree, in which each card rests on one that can carry it."""
    numbers = {place: card for place, card in enumerate(layout, ROOT) if card is not None}
    if ROOT not in numbers:
        raise Refusal("wama_no_descendant")
    for place, card in numbers.items():
        if place == ROOT:
            require_among(card, state.edition.descendant, "descendant")
        else:
            require_among(card, state.edition.ancestor, "ancestor")
        require_unclaimed(state, card, but_by=seat)
    ((commonest, times),) = Counter(numbers.values()).most_common(1)
    if times > 1:
        raise Refusal("wama_twice", number=commonest)
    tree = Tree.of(numbers, state.edition)
    for place, card in list(numbers.items())[1:]:
        if below(place) not in numbers:
            raise Refusal("wama_floating", number=card, level=level_of(below(place)))
        if place not in tree.opened_by(below(place)):
            raise Refusal("wama_no_fork", number=card, lower=numbers[below(place)])


def require_finisher(state: Wama, seat: int | None) -> None:
    """Ruling 13. With the published box, the table's word is taken for it."""
    if seat is not None and state.options.cards == "edition" and not state.missing(seat).nothing:
        raise Refusal("wama_unfinished", seat=seat)
