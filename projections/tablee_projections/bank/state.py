"""The state of a plain bank."""

from functools import cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tablee_events.bank import (
    Bankrupted,
    BankStarted,
    Deed,
    DeedChanged,
    DeedListed,
    DeedsHanded,
    Edition,
    Terms,
    TradeClosed,
    TradeOffered,
)
from tablee_events.editions import HoldsEdition
from tablee_events.event import Event
from tablee_events.folding import fold
from tablee_events.money import Paid, RequestClosed, Requested
from tablee_events.table import Entered, Retired
from tablee_projections.bank.phrases import tell
from tablee_projections.holdings import holdings
from tablee_projections.ledger import Ledger
from tablee_projections.phrase import Phrase
from tablee_projections.roster import Viewer
from tablee_projections.state import begin


class BankView(Struct, frozen=True):
    balances: dict[str, int]
    terms: Terms
    requests: tuple[Requested, ...]
    deeds: tuple[Deed, ...]
    worth: list[int]


class Bank(HoldsEdition, Struct, frozen=True, dict=True):
    terms: Terms
    ledger: Ledger
    playing: tuple[int, ...]
    #: The box, once it has a card, and a deed for each card in the same order.
    edition: Edition | None = None
    deeds: tuple[Deed, ...] = ()
    requests: tuple[Requested, ...] = ()
    trades: tuple[TradeOffered, ...] = ()
    #: Those that were refused or withdrawn, by number, so that the history can say which.
    dropped: dict[int, Requested] = {}
    bankrupt: tuple[int, ...] = ()

    @property
    def turn(self) -> None:
        return None

    @property
    def scores(self) -> dict[int, int]:
        """Each seat's worth."""
        worth = self.ledger.cash_by_seat
        for deed in self.deeds:
            if deed.holder is not None:
                worth[deed.holder] += deed.worth
        return worth

    @property
    def box(self) -> Edition:
        return self.edition or Edition()

    @property
    def asked(self) -> tuple[Requested, ...]:
        """All that waits for an answer."""
        return self.requests + self.trades

    @property
    def has_survivor(self) -> bool:
        """Players who merely go home do not end a game."""
        return bool(self.bankrupt) and len(self.playing) == 1

    def deed(self, name: str) -> Deed | None:
        return next((deed for deed in self.deeds if fold(deed.name) == fold(name)), None)

    def held_by(self, seat: int) -> tuple[Deed, ...]:
        return tuple(deed for deed in self.deeds if deed.holder == seat)

    def after(self, event: Event) -> Self:
        match event:
            case Paid():
                return replace(self, ledger=self.ledger.after(event))
            case TradeOffered():
                return replace(self, trades=(*self.trades, event))
            case TradeClosed(closed):
                return replace(self, trades=tuple(t for t in self.trades if t.request != closed))
            case Requested():
                return replace(self, requests=(*self.requests, event))
            case RequestClosed(closed, paid):
                still_open = tuple(r for r in self.requests if r.request != closed)
                unpaid = {r.request: r for r in self.requests if r.request == closed and not paid}
                dropped = self.dropped | unpaid if unpaid else self.dropped
                return replace(self, requests=still_open, dropped=dropped)
            case Entered(seat):
                ledger, playing = self.ledger.including(seat), (*self.playing, seat)
                bankrupt = tuple(s for s in self.bankrupt if s != seat)
                return replace(self, ledger=ledger, playing=playing, bankrupt=bankrupt)
            case Retired(seat):
                return replace(self, playing=tuple(s for s in self.playing if s != seat))
            case Bankrupted(seat):
                return replace(self, bankrupt=(*self.bankrupt, seat))
            case DeedListed():
                return self._listed(event)
            case DeedChanged(deed):
                self._require_account(deed.holder)
                deeds = (deed if one.name == deed.name else one for one in self.deeds)
                return replace(self, deeds=tuple(deeds))
            case DeedsHanded():
                return self._handed(event)
        return self

    def _listed(self, listed: DeedListed) -> Self:
        card, deeds = listed.card, list(self.deeds)
        if listed.was is None:
            deeds.append(Deed.free(card))
        else:
            place = self.box.deeds.index(listed.was)
            deeds[place] = replace(deeds[place], name=card.name, colour=card.colour)
        return replace(self, edition=self.box.with_card(card, listed.was), deeds=tuple(deeds))

    def _handed(self, handed: DeedsHanded) -> Self:
        self._require_account(holder := handed.holder)
        deeds = list(self.deeds)
        for place, (card, deed) in enumerate(zip(self.box.deeds, self.deeds, strict=True)):
            if deed.name in handed.deeds:
                deeds[place] = Deed.free(card) if holder is None else replace(deed, holder=holder)
        return replace(self, deeds=tuple(deeds))

    def _require_account(self, holder: int | None) -> None:
        """A forged record must fail as it is read, and not later, when a page counts worth."""
        if holder is not None and holder not in self.ledger.cash_by_seat:
            raise ValueError(f"seat {holder} has no account")

    def remembering(self, later: Self) -> Self:
        return self

    def view(self, viewer: Viewer) -> BankView:
        return self._view

    @cached_property
    def _view(self) -> BankView:
        """Nothing is secret, so one serves every viewer."""
        scores = self.scores
        worth = [0] * (max(scores, default=-1) + 1)
        for seat, score in scores.items():
            worth[seat] = score
        return BankView(self.ledger.balances, self.terms, self.asked, self.deeds, worth)

    def tell(self, event: Event) -> Phrase | None:
        return tell(event, self.dropped)


@begin.register
def _(started: BankStarted) -> Bank:
    terms, box = started.terms, started.edition
    ledger = Ledger.opened(terms.currency, terms.treasury, started.seats, pot=terms.pot)
    return Bank(terms, ledger, started.seats, box, tuple(map(Deed.free, box.deeds if box else ())))


@holdings.register
def _(bank: Bank, seat: int) -> tuple[int, ...]:
    return bank.ledger.cash(seat), bank.scores[seat]
