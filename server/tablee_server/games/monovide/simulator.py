"""Real dice and piles, and a class that knows two answers in three. The choices are `policy`'s."""

from typing import Any, Final

from tablee_events.board import PriceAwaited
from tablee_events.monovide import events as e
from tablee_projections.monovide.state import Monovide
from tablee_server.games.monovide.demo import demo_edition
from tablee_server.games.monovide.policy import choose
from tablee_server.simulation.cardboard import RealPile, read_figures, throw
from tablee_server.simulation.table import SimulatedTable, Simulator

#: Far beyond any real sitting. The summary counts the games that reach it.
ROUND_LIMIT: Final = 300
MOST_COMMANDS: Final = 50_000
KNOWS_THE_ANSWER: Final = 2 / 3


def play(sim: SimulatedTable, players: int) -> None:
    pupils = _Pupils(sim, real=sim.random.random() < 0.5)
    way = "real" if pupils.real else "server"
    answers = sim.random.choice(("spoken", "choices"))
    sim.gather(players, dice=way, cards=way, answers=answers, rounds=ROUND_LIMIT)
    sim.host("start", first="dice" if pupils.real else None)
    for _ in range(MOST_COMMANDS):
        if sim.finished:
            break
        pupils.act(sim.state)
    sim.measures["turns"] = sim.count("turn.began")
    sim.measures["questions"] = len(sim.state.answers)
    sim.outcomes["games ended by bankruptcy"] = len(sim.state.playing) == 1
    limited = f"games that needed the limit of {ROUND_LIMIT} rounds"
    sim.outcomes[limited] = len(sim.state.playing) > 1


class _Pupils:
    def __init__(self, sim: SimulatedTable, *, real: bool) -> None:
        self.sim, self.random, self.real = sim, sim.random, real
        edition = sim.rulebook.edition()
        self.fortuna = RealPile(self.random, edition.card)
        self.questions = RealPile(self.random, edition.question)

    def act(self, state: Monovide) -> None:
        sim = self.sim
        match state.prompt:
            case PriceAwaited(seat, square):
                # As on our board, titles grow dearer along the way.
                price = 2 + 7 * square // len(state.edition.squares)
                figures = state.edition.figures(square)
                sim.read_for(seat, "quote", **read_figures(self.random, figures, price, price + 1))
            case e.AnswerAwaited(seat) if seat not in sim.table.roster.computers:
                self._answer(state, seat)
            case _:
                player, move = sim.next_move(choose)
                shown = self._shown(state, move["type"]) if self.real and not player.level else {}
                sim.send(str(player.device), move | shown)

    def _shown(self, state: Monovide, command: str) -> dict[str, Any]:
        """What the real dice or the real card add to a person's move."""
        match command:
            case "roll":
                count = 1 if isinstance(state.prompt, e.OpeningAwaited) else 2
                return {"dice": throw(self.random, count)}
            case "draw_question":
                return {"card": self.questions.turn_over()}
            case "draw":
                return {"card": self._take_fortuna(state)}
        return {}

    def _answer(self, state: Monovide, seat: int) -> None:
        knows = self.random.random() < KNOWS_THE_ANSWER
        if state.question and (choices := state.question.choices):
            right = len(state.edition.question[state.question.question].right)
            meant = 0 if knows else self.random.randrange(right, len(choices))
            self.sim.phone(seat, "answer", choice=choices.index(meant))
        else:
            self.sim.host("judge", correct=knows)

    def _take_fortuna(self, state: Monovide) -> int:
        """An exit card that someone holds is passed over, as it is out of the pile."""
        card = self.fortuna.turn_over()
        return card if card in state.in_pile("fortuna") else self._take_fortuna(state)


# A long demo would ask its few questions over and over.
SIMULATOR = Simulator(
    play, {"rounds": 8}, demo_edition, trial_options={"rounds": None}, cannot_play={"cards": "box"}
)
