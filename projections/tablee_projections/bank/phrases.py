"""What the history says of a plain bank's events."""

from collections.abc import Mapping

from tablee_events.bank import (
    Bankrupted,
    Deed,
    DeedChanged,
    DeedListed,
    DeedsHanded,
    TradeClosed,
    TradeOffered,
)
from tablee_events.event import Event
from tablee_events.money import Paid, RequestClosed, Requested, seat_of
from tablee_projections.ledger import about_money, tell_payment
from tablee_projections.phrase import Phrase, plainly


def tell(event: Event, dropped: Mapping[int, Requested]) -> Phrase | None:
    match event:
        case Paid():
            return plainly(event, event.reason) if event.deed else tell_payment(event)
        case TradeOffered(source=source, target=target):
            return Phrase(event.type, {"source": source, "target": target})
        case TradeClosed(paid=True):
            return plainly(event, "done", asker=seat_of(event.target))
        case TradeClosed():
            return plainly(event, asker=seat_of(event.target))
        case Requested():
            return about_money(event, event.reason if event.deed else "")
        case RequestClosed(request, paid=False) if asked := dropped.get(request):
            return about_money(asked, "unpaid", asker=seat_of(asked.target))
        case RequestClosed(paid=False) | Bankrupted():
            return plainly(event)
        case DeedListed(card, was) if was and was.name != card.name:
            return Phrase(event.type, {"was": was.name, "deed": card.name})
        case DeedChanged(deed, corrected=True):
            return _standing(deed)
        case DeedsHanded(deeds, holder):
            return plainly(event, "back" if holder is None else "", count=len(deeds))
    return None


def _standing(deed: Deed) -> Phrase:
    values = {"deed": deed.name, "price": deed.price}
    if deed.holder is None:
        return Phrase(f"{DeedChanged.type}_free", values)
    held = {"holder": deed.holder, "built": deed.built, "mortgage": deed.mortgage}
    return Phrase(DeedChanged.type, values | held | {"count": len(deed.buildings)})
