"""An evening of some money game: rents, salaries, taxes, a late arrival and an early night.

Half of the evenings are played with property, on a board that is made up.
"""

from typing import Final

from tablee_events.money import BANK, POT, account_of
from tablee_projections.bank.state import Bank
from tablee_server.games.bank import landlords
from tablee_server.simulation.table import NAMES, SimulatedTable, Simulator

TURNS_EACH: Final = 25


def play(sim: SimulatedTable, players: int) -> None:
    has_property = sim.rulebook.edition().deeds or sim.random.random() < 0.5
    (landlords.play if has_property else _play_for_cash)(sim, players)


def _play_for_cash(sim: SimulatedTable, players: int) -> None:
    latecomer = players > 2 and sim.random.random() < 0.3
    sim.gather(players - latecomer, self_salary=True)
    sim.host("start")
    for turn in range(TURNS_EACH):
        if latecomer and turn == 3:
            sim.host("add_seat", name=NAMES[players - 1], device=f"phone-{players - 1}")
        if turn == TURNS_EACH - 3 and players > 2 and sim.random.random() < 0.3:
            sim.phone(sim.state.playing[-1], "retire")
        for seat in sim.state.playing:
            _take_turn(sim, seat)
    sim.host("end")
    sim.measures["payments"] = sim.count("bank.paid")


def _take_turn(sim: SimulatedTable, seat: int) -> None:
    bank: Bank = sim.state
    own, pot = account_of(seat), bank.ledger.balances.get(POT)
    others = [other for other in bank.playing if other != seat]
    amount = 10 * sim.random.randint(1, 30)

    def pay(target: str, each: int, reason: str) -> None:
        sim.phone(seat, "pay", **{"from": own}, to=target, amount=each, reason=reason)

    match sim.random.choice(("salary", "rent", "rent", "buy", "tax", "pot", "treat", "ask")):
        case "pot" if pot:
            sim.host("pay", **{"from": POT}, to=own, amount=pot)
        case "ask" if others:
            _ask(sim, seat, sim.random.choice(others), amount)
        case "rent" if others and amount <= bank.ledger.cash(seat):
            pay(account_of(sim.random.choice(others)), amount, "rent")
        case "buy" if amount <= bank.ledger.cash(seat):
            pay(BANK, amount, "purchase")
        case "tax" if pot is not None and amount <= bank.ledger.cash(seat):
            pay(POT, amount, "tax")
        case "treat" if others and 10 * len(others) <= bank.ledger.cash(seat):
            pay("everyone", 10, "card")
        case _ if bank.terms.salary and bank.terms.self_salary:
            sim.phone(seat, "salary")
        case _ if bank.terms.salary:
            sim.host("salary", seat=seat)


def _ask(sim: SimulatedTable, seat: int, payer: int, amount: int) -> None:
    ends = {"from": account_of(payer), "to": account_of(seat)}
    sim.phone(seat, "request", **ends, amount=amount, reason="rent")
    reply = "accept" if amount <= sim.state.ledger.cash(payer) else "decline"
    sim.phone(payer, reply, request=sim.table.version)


SIMULATOR = Simulator(play)
