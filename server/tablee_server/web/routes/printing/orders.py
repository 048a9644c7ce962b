"""What the print shop works out from an order. It grows with the edition, so it is run aside."""

from typing import Any, Final

from msgspec.structs import replace

from tablee_printables.orders import Order
from tablee_printables.press.options import Options
from tablee_printables.press.plan import CALIBRATION, GUIDE, Plan, usual_parts
from tablee_server.app.access import Access

#: The options that show in a preview. The others would only make it be drawn again.
_VISIBLE: Final = ("paper", "sides", "ink", "bleed", "language")


def allowed(order: Order, access: Access) -> Order:
    """With its parts spelled out, so that the whole game means all that this caller may see."""
    options, withheld = order.options, access.withheld_parts(order.parts(), order.options.parts)
    names = options.parts or [n for n in usual_parts(order.parts(), options) if n not in withheld]
    return replace(order, options=replace(options, parts=tuple(names)))


def plan_one_set(order: Order) -> Plan:
    return replace(order, options=replace(order.options, sets=1, mark="")).plan()


def showcase(order: Order, access: Access) -> Order:
    """One set of everything that the caller could tick."""
    names = [part.name for part in (GUIDE, CALIBRATION, *order.parts())]
    withheld = access.withheld_parts(order.parts())
    parts = tuple(name for name in names if name not in withheld)
    return replace(order, options=Options(parts, **_looks(order)))


def on_display(order: Order, plan: Plan | None, access: Access) -> dict[str, Any]:
    """The values from which the shop's page shows the parts and the cards."""
    shown = showcase(order, access)
    as_cut = replace(shown.options, boards=order.options.boards, choose=order.options.choose)
    decks = (part for part in shown.parts() if part.layout == "deck" and part.pieces)
    return {
        "sections": replace(shown, options=as_cut).plan().sections,
        "withheld": [part for part in order.parts() if part.name not in shown.options.parts],
        "looks": _looks(order),
        "decks": [deck for deck in decks if deck.name in shown.options.parts],
        "lost": _lost(plan),
    }


def _looks(order: Order) -> dict[str, Any]:
    return {name: getattr(order.options, name) for name in _VISIBLE}


def _lost(plan: Plan | None) -> set[tuple[str, int]]:
    """The cards that are to be printed alone, each with its deck."""
    parts = [section.part for section in plan.sections] if plan and plan.options.cards else []
    return {(part.name, p.number) for part in parts for p in part.pieces if p.number is not None}
