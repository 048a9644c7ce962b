"""The state of a plain bank."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.bank import BankStarted, Terms
from tablee_events.event import Event
from tablee_events.money import Paid, RequestClosed, Requested, seat_of
from tablee_events.table import Entered, Retired
from tablee_projections.ledger import Ledger, tell_payment
from tablee_projections.phrase import Phrase, plainly
from tablee_projections.roster import Viewer
from tablee_projections.state import begin


class BankView(Struct, frozen=True):
    balances: dict[str, int]
    terms: Terms
    requests: tuple[Requested, ...]


class Bank(Struct, frozen=True):
    terms: Terms
    ledger: Ledger
    playing: tuple[int, ...]
    requests: tuple[Requested, ...] = ()
    #: Those that were refused or withdrawn, by number, so that the history can say which.
    dropped: dict[int, Requested] = {}

    @property
    def turn(self) -> None:
        return None

    @property
    def scores(self) -> dict[int, int]:
        return self.ledger.cash_by_seat

    def after(self, event: Event) -> Self:
        match event:
            case Paid():
                return replace(self, ledger=self.ledger.after(event))
            case Requested():
                return replace(self, requests=(*self.requests, event))
            case RequestClosed(closed, paid):
                still_open = tuple(r for r in self.requests if r.request != closed)
                unpaid = {r.request: r for r in self.requests if r.request == closed and not paid}
                dropped = self.dropped | unpaid if unpaid else self.dropped
                return replace(self, requests=still_open, dropped=dropped)
            case Entered(seat):
                ledger = self.ledger.including(seat)
                return replace(self, ledger=ledger, playing=(*self.playing, seat))
            case Retired(seat):
                return replace(self, playing=tuple(s for s in self.playing if s != seat))
        return self

    def remembering(self, later: Self) -> Self:
        return self

    def view(self, viewer: Viewer) -> BankView:
        return BankView(self.ledger.balances, self.terms, self.requests)

    def tell(self, event: Event) -> Phrase | None:
        match event:
            case Paid():
                return tell_payment(event)
            case RequestClosed(request, paid=False) if asked := self.dropped.get(request):
                return plainly(asked, "unpaid", asker=seat_of(asked.target))
            case Requested() | RequestClosed(paid=False):
                return plainly(event)
        return None


@begin.register
def _(started: BankStarted) -> Bank:
    terms = started.terms
    ledger = Ledger.opened(terms.currency, terms.treasury, started.seats, pot=terms.pot)
    return Bank(terms, ledger, started.seats)
