"""From a photo to a `PhotoReading`."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Final

from tablee_events.wama.edition import Edition
from tablee_events.wama.places import Shape
from tablee_printables.wama.codes import Code
from tablee_server.errors import Refusal
from tablee_server.games.wama.photo.growing import Growth, Spot
from tablee_server.games.wama.photo.lookalikes import lookalikes
from tablee_server.games.wama.photo.opening import open_photo
from tablee_server.games.wama.photo.reading import PhotoReading
from tablee_server.games.wama.photo.scanning import scan
from tablee_server.games.wama.photo.sorting import subject
from tablee_server.games.wama.photo.tabletop import Tabletop

#: More than the cards of five whole trees.
_MOST_CODES: Final = 80
#: Between the middles of two cards that lie together, in millimetres.
_AGAINST: Final = 125


def read(content: bytes, edition: Edition) -> PhotoReading:
    photo = open_photo(content)
    sightings = scan(photo)
    if not sightings:
        raise Refusal("photo_no_cards")
    if len(sightings) > _MOST_CODES:
        raise Refusal("photo_several_trees")
    if not any(_ours(sighting.code, edition) for sighting in sightings):
        raise Refusal("photo_other_edition")
    table = Tabletop(photo, [corners for _, corners in sightings])
    spots = [Spot(table.pose(corners), code, _shape(code, edition)) for code, corners in sightings]
    spots += map(Spot, lookalikes(table, [spot.pose for spot in spots]))
    roots = [spot for spot in spots if _number(spot, edition) in edition.descendant]
    secrets = [spot for spot in spots if _number(spot, edition) in edition.secret]
    branches = [spot for spot in spots if spot not in (*roots, *secrets)]
    if not any(spot.code for spot in (*roots, *branches)):
        raise Refusal("photo_no_cards")
    growth = subject(roots, branches, table.middle)
    if growth is None:
        raise Refusal("photo_several_trees")
    return _reading(growth, [spot for spot in (*roots, *branches) if spot.code], secrets, edition)


def _reading(
    growth: Growth, read: Sequence[Spot], secrets: Sequence[Spot], edition: Edition
) -> PhotoReading:
    places = growth.tree.spots
    tree = list(places.values())
    others = [spot for spot in read if spot not in tree]
    cards = {place: _number(spot, edition) for place, spot in places.items()}
    twice = {number for number, count in Counter(cards.values()).items() if count > 1}
    doubtful = growth.doubtful | {
        place
        for place, spot in places.items()
        if cards[place] is None or cards[place] in twice or _nearer(spot, others, than=tree)
    }
    secret = _beside(tree, [one for one in secrets if not _nearer(one, others, than=tree)])
    against = (_number(spot, edition) for spot in others if _distance(spot, tree) < _AGAINST)
    return PhotoReading(
        cards,
        sorted(doubtful),
        secret=_number(secret, edition) if secret else None,
        foreign=[place for place, spot in places.items() if spot.code and cards[place] is None],
        left_out=sorted(
            number for number in against if number is not None and number in edition.ancestor
        ),
    )


def _beside(tree: Collection[Spot], secrets: Iterable[Spot]) -> Spot | None:
    """The one that lies by the tree, unless another is about as near."""
    gaps = {secret: _distance(secret, tree) for secret in secrets}
    near = [secret for secret, gap in gaps.items() if gap < 1.5 * min(gaps.values())]
    return near[0] if len(near) == 1 and gaps[near[0]] < 2 * _AGAINST else None


def _nearer(spot: Spot, to: Collection[Spot], than: Collection[Spot]) -> bool:
    return _distance(spot, to) < _distance(spot, than) < float("inf")


def _distance(spot: Spot, others: Iterable[Spot]) -> float:
    gaps = (abs(other.pose.middle - spot.pose.middle) for other in others if other is not spot)
    return min(gaps, default=float("inf"))


def _ours(code: Code, edition: Edition) -> bool:
    decks = (edition.ancestor, edition.descendant, edition.secret)
    return code.edition == edition.code and any(code.card in deck for deck in decks)


def _number(spot: Spot, edition: Edition) -> int | None:
    return spot.code.card if spot.code and _ours(spot.code, edition) else None


def _shape(code: Code, edition: Edition) -> Shape | None:
    if not _ours(code, edition):
        return None
    return edition.ancestor[code.card].shape if code.card in edition.ancestor else "double"
