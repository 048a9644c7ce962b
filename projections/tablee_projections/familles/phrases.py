"""The events of 7 familles as sentences."""

from tablee_events.board import TurnSkipped
from tablee_events.event import Event
from tablee_events.familles import events as e
from tablee_events.familles.edition import Edition
from tablee_events.table import Reopened
from tablee_projections.phrase import Phrase, plainly


def naming(card: int, edition: Edition) -> dict[str, str]:
    return {"card": edition.card[card].name, "family": edition.family_of[card].name}


def tell(event: Event, edition: Edition, *, forgotten: bool) -> Phrase | None:
    """Only an ask names its card, and a `forgotten` one does not."""
    match event:
        case e.Asked(seat, target) if forgotten:
            return Phrase(f"{event.type}_something", {"seat": seat, "target": target})
        case e.Asked(card=card):
            return plainly(event, **naming(card, edition))
        case e.Given(seat, to):
            return Phrase(event.type, {"seat": seat, "to": to})
        case e.Denied(seat) | e.Drew(seat, lucky=False):
            return Phrase(event.type, {"seat": seat})
        case e.Drew(seat):
            return Phrase(f"{event.type}_lucky", {"seat": seat})
        case e.Laid(family=family):
            return plainly(event, family=edition.family[family].name)
        case e.FamilyCorrected(family, owner, cards):
            variant = "unlaid" if owner is None else "recounted" if cards else ""
            return plainly(event, variant, family=edition.family[family].name)
        case e.FamilyReordered(family, None):
            return plainly(event, "last", family=edition.family[family].name)
        case e.FamilyReordered(family, int(before)):
            names = edition.family[family].name, edition.family[before].name
            return plainly(event, family=names[0], before=names[1])
        case e.CountsCorrected(_, pile):
            return Phrase(event.type, {"count": pile})
        case e.Refilled() | e.WentOut() | e.HandReturned() | TurnSkipped() | Reopened():
            return plainly(event)
    return None
