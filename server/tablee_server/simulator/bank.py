"""An evening of some money game: rents, salaries, taxes, a late arrival and an early night."""

from typing import Final

from tablee_events.money import BANK, POT, account_of
from tablee_projections.bank import Bank
from tablee_server.simulator.sitting import NAMES, Sitting

TURNS_EACH: Final = 25


def play(sitting: Sitting, players: int) -> None:
    latecomer = players > 2 and sitting.random.random() < 0.3
    sitting.gather(players - latecomer, self_salary=True)
    sitting.host("start")
    for turn in range(TURNS_EACH):
        if latecomer and turn == 3:
            sitting.host("add_seat", name=NAMES[players - 1], device=f"phone-{players - 1}")
        if turn == TURNS_EACH - 3 and players > 2 and sitting.random.random() < 0.3:
            sitting.phone(sitting.game.playing[-1], "retire")
        for seat in sitting.game.playing:
            _take_turn(sitting, seat)
    sitting.host("end")
    sitting.measures["payments"] = sitting.count("bank.paid")


def _take_turn(sitting: Sitting, seat: int) -> None:
    bank: Bank = sitting.game
    own, pot = account_of(seat), bank.ledger.balances[POT]
    others = [other for other in bank.playing if other != seat]
    amount = 10 * sitting.random.randint(1, 30)

    def pay(target: str, each: int, reason: str) -> None:
        sitting.phone(seat, "pay", **{"from": own}, to=target, amount=each, reason=reason)

    match sitting.random.choice(("salary", "rent", "rent", "buy", "tax", "pot", "treat", "ask")):
        case "pot" if pot:
            sitting.host("pay", **{"from": POT}, to=own, amount=pot)
        case "ask" if others:
            _ask(sitting, seat, sitting.random.choice(others), amount)
        case "rent" if others and amount <= bank.ledger.cash(seat):
            pay(account_of(sitting.random.choice(others)), amount, "rent")
        case "buy" if amount <= bank.ledger.cash(seat):
            pay(BANK, amount, "purchase")
        case "tax" if amount <= bank.ledger.cash(seat):
            pay(POT, amount, "tax")
        case "treat" if others and 10 * len(others) <= bank.ledger.cash(seat):
            pay("everyone", 10, "card")
        case _:
            sitting.phone(seat, "salary")


def _ask(sitting: Sitting, seat: int, payer: int, amount: int) -> None:
    ends = {"from": account_of(payer), "to": account_of(seat)}
    sitting.phone(seat, "request", **ends, amount=amount, reason="rent")
    reply = "accept" if amount <= sitting.game.ledger.cash(payer) else "decline"
    sitting.phone(payer, reply, request=sitting.table.version)
