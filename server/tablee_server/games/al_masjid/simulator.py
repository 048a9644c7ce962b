"""A family that buys what it can use, gives as soon as it can, and builds whenever it may."""

from typing import Any, Final

from tablee_events.al_masjid import events as e
from tablee_events.board import Band, CardAwaited, PriceAwaited, PurchaseOffered, RollAwaited
from tablee_projections.al_masjid.state import AlMasjid
from tablee_server.games.al_masjid.demo import demo_edition
from tablee_server.simulation.cardboard import RealPile, read_figures, throw
from tablee_server.simulation.table import SimulatedTable, Simulator

MOST_COMMANDS: Final = 20_000
KNOWS_THE_ANSWER: Final = 0.75
AGREES_TO_SELL: Final = 0.5
#: What a visit turns out to cost, where the edition does not say.
VISIT: Final = 50


def play(sim: SimulatedTable, players: int) -> None:
    family = _Family(sim, real=sim.random.random() < 0.5)
    way = "real" if family.real else "server"
    sim.gather(players, dice=way, cards=way, real_deal=family.real)
    sim.host("start")
    for _ in range(MOST_COMMANDS):
        if sim.finished:
            break
        family.act(sim.state)
    sim.measures["turns"] = sim.count("turn.began")
    sim.outcomes["games with a mosque built"] = bool(sim.state.ranks)
    sim.outcomes["games that needed ruling 18"] = sim.count("al-masjid.unlocked") > 0


class _Family:
    def __init__(self, sim: SimulatedTable, *, real: bool) -> None:
        self.sim, self.random, self.real = sim, sim.random, real
        edition = sim.rulebook.edition()
        self.deeds = RealPile(self.random, (deed.number for deed in edition.deeds))
        self.piles = {name: RealPile(self.random, cards) for name, cards in edition.decks.items()}
        #: Who has already made an offer for a deed, and in which round.
        self.asked: set[tuple[int, int]] = set()

    def act(self, state: AlMasjid) -> None:
        phone = self.sim.phone
        match state.prompt:
            case e.DealAwaited(count=count):
                self.sim.host("deal", deeds=[self.deeds.take() for _ in range(count)])
            case RollAwaited(seat):
                self._begin_turn(state, seat)
            case PriceAwaited(seat, square):
                # As on our board, places grow dearer along the way.
                price = 60 + 10 * (28 * square // len(state.edition.squares))
                figures = state.edition.figures(square)
                price = price if square in state.edition.deed_at else VISIT
                phone(seat, "quote", **read_figures(self.random, figures, price, price // 10))
            case PurchaseOffered(seat, square, price):
                phone(seat, "buy" if price <= _worth(state, seat, square) else "decline")
            case e.AuctionOpened(square=square):
                self._bid(state, square)
            case CardAwaited(seat, deck):
                phone(seat, "draw", card=self.piles[deck].turn_over() if self.real else None)
            case e.VerdictAwaited(seat):
                judge = state.turns.following(seat, state.playing)
                phone(judge, "judge", correct=self.random.random() < KNOWS_THE_ANSWER)
            case e.SaleProposed(owner):
                phone(owner, "sell" if self.random.random() < AGREES_TO_SELL else "drop_sale")
            case e.PieceOffered(seat):
                phone(seat, "build")

    def _begin_turn(self, state: AlMasjid, seat: int) -> None:
        device = f"phone-{seat}"
        offers = self.sim.offers(device)
        for wanted in ("place_support", "give", "sacrifice"):
            if chosen := [offer for offer in offers if offer["type"] == wanted]:
                return self.sim.send(device, self.random.choice(chosen))
        if (seat, state.turns.round) not in self.asked and (
            offer := _last_deed(state, seat, offers)
        ):
            self.asked.add((seat, state.turns.round))
            return self.sim.send(device, offer)
        if state.long_locked and (ways := self.sim.offers("host", "unlock")):
            nearest = min(ways, key=lambda way: len(state.missing(seat, way["colour"])))
            return self.sim.send("host", nearest)
        return self.sim.phone(seat, "roll", dice=throw(self.random) if self.real else None)

    def _bid(self, state: AlMasjid, square: int) -> None:
        auction = state.auction
        bidders = [s for s in state.playing if s != auction.bidder and s not in auction.passed]
        seat, amount = self.random.choice(bidders), max(auction.bid + 30, state.sums.least_bid)
        if amount <= min(_worth(state, seat, square), state.price(square)):
            self.sim.phone(seat, "bid", amount=amount)
        else:
            self.sim.phone(seat, "pass")


def _worth(state: AlMasjid, seat: int, square: int) -> int:
    """The most that a player would pay for a place. Once building, money is for the mosque."""
    cash = state.ledger.cash(seat)
    if state.builders[seat].support and state.complete_groups(seat):
        return 0
    colour: Band = state.edition.deed_at[square].colour
    begun = len(state.missing(seat, colour)) < len(state.edition.groups[colour])
    return cash if begun else cash - state.sums.salary


def _last_deed(state: AlMasjid, seat: int, offers: list[dict[str, Any]]) -> dict[str, Any] | None:
    """An offer for the one deed that would complete a group."""
    for offer in offers:
        if offer["type"] == "propose":
            colour = state.edition.deed_at[offer["square"]].colour
            if len(state.missing(seat, colour)) == 1:
                return offer
    return None


SIMULATOR = Simulator(play, demo_edition=demo_edition)
