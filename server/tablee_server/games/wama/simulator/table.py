"""A whole game with real cards. It needs no server, and reports each move to whoever listens."""

from collections.abc import Callable
from itertools import cycle
from random import Random
from statistics import fmean
from typing import Final, get_args

from tablee_events.wama.edition import Ancestor, Edition
from tablee_events.wama.events import Slot
from tablee_server.games.wama.rules.setup import FIGURES
from tablee_server.games.wama.rules.turn import IDLE_ROUNDS
from tablee_server.games.wama.simulator.player import Player

#: Is told a seat, a command and its fields.
Report = Callable[..., None]

#: The hastiest player gives up so many average cards' points to be one card nearer to finishing.
_MOST_HASTE: Final = 2
_EXCHANGES: Final = 0.15


class RealTable:
    def __init__(self, edition: Edition, players: int, random: Random) -> None:
        self.random = random
        self.pile = random.sample(edition.ancestors, len(edition.ancestors))
        descendants = random.sample(edition.descendants, players)
        most_haste = _MOST_HASTE * fmean(card.points for card in edition.ancestors)
        self.players = [
            Player(descendant, secret, self._deal(), random.uniform(0, most_haste))
            for descendant, secret in zip(
                descendants, random.sample(edition.secrets, players), strict=True
            )
        ]
        self.face_up: dict[Slot, Ancestor] = {slot: self.pile.pop() for slot in get_args(Slot)}
        self.first: int | None = None
        self.turns = 0
        #: A guess at what a rival's secret objective will bring.
        self._feared = sum(s.objective.points for s in edition.secrets) // len(edition.secrets) // 2

    def _deal(self) -> list[Ancestor]:
        return [self.pile.pop() for _ in range(FIGURES.hand)]

    def play(self, report: Report) -> None:
        idle = 0
        for seat in cycle(range(len(self.players))):
            self.turns += 1
            placed = self._place(seat, report)
            if self.players[seat].missing.nothing:
                self.first = seat
            if self.first is not None or not any(player.tree.free for player in self.players):
                return
            drew = self._draw(seat, report)
            partners = [s for s, other in enumerate(self.players) if other.hand and s != seat]
            if self.players[seat].hand and partners:
                if not (placed or drew) or self.random.random() < _EXCHANGES:
                    self._exchange(seat, self.random.choice(partners), report)
                elif not drew:
                    report(seat, "end_turn")
            idle = 0 if placed or drew else idle + 1
            if idle == IDLE_ROUNDS * len(self.players):
                return

    def _place(self, seat: int, report: Report) -> bool:
        player = self.players[seat]
        rivals = (other for other in self.players if other is not player)
        to_beat = max(rival.score(with_secret=False).total for rival in rivals) + self._feared
        move = player.best_move(to_beat)
        if move is None:
            return False
        place, card = move
        grown = player.tree.with_card(place, card)
        dooms = grown.missing(FIGURES.smallest_tree).hopeless and not player.missing.hopeless
        if dooms and self.pile:
            return False
        player.hand.remove(card)
        player.tree = grown
        report(seat, "place", place=place, card=card.number, **({"sure": True} if dooms else {}))
        return True

    def _draw(self, seat: int, report: Report) -> bool:
        """A face-up card if it beats most of their hand."""
        player = self.players[seat]
        if not (self.pile or self.face_up):
            return False
        slot = max(self.face_up, key=lambda s: player.liking(self.face_up[s]), default=None)
        likings = sorted(map(player.liking, player.hand))
        usual = likings[len(likings) // 2] if likings else 0
        if slot is None or (self.pile and player.liking(self.face_up[slot]) < usual):
            player.hand.append(self.pile.pop())
            report(seat, "draw")
            return True
        player.hand.append(self.face_up.pop(slot))
        if self.pile:
            self.face_up[slot] = self.pile.pop()
        shown = self.face_up.get(slot)
        report(seat, "draw", source=slot, replacement=shown.number if shown else None)
        return True

    def _exchange(self, seat: int, target: int, report: Report) -> None:
        one, other = self.players[seat], self.players[target]
        given, taken = one.give_worst(), other.give_worst()
        one.hand.append(taken)
        other.hand.append(given)
        report(seat, "exchange", target=target)
