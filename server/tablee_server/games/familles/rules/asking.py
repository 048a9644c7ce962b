"""An ask and what comes of it. Only what cannot physically be is refused (ruling 10)."""

from typing import Final, Literal, get_args

from tablee_events.familles import events as e
from tablee_events.familles.edition import FAMILY_SIZE
from tablee_projections.familles.state import Familles
from tablee_projections.table import Table
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.kit.prompts import asked_of, awaited, out_of_step
from tablee_server.errors import Refusal
from tablee_server.games.familles.rules.laying import require_unlaid
from tablee_server.games.familles.rules.turn import ask_on, pass_turn

Outcome = Literal["given", "missed", "lucky"]
OUTCOMES: Final[tuple[Outcome, ...]] = get_args(Outcome)


class _Step(Command[Familles], frozen=True):
    answers = True

    def check(self, scene: Scene[Familles]) -> None:
        if not scene.state.logs_all:
            raise Refusal("only_families_kept")


class Ask(_Step, frozen=True, tag="ask"):
    target: Number
    card: Number

    def check(self, scene: Scene[Familles]) -> None:
        super().check(scene)
        state, seat = scene.state, asked_of(scene, e.AskAwaited).seat
        if self.target == seat:
            raise Refusal("ask_another")
        scene.require_playing(self.target)
        _require_cards(state, self.target)
        family = state.edition.family_of.get(self.card)
        if family is None or family.number not in state.options.families:
            raise Refusal("no_such_card", number=self.card)
        require_unlaid(state, family.number)
        whole = state.whole_in(state.seen.handed, seat)
        if family.number in whole or state.hands[seat] == FAMILY_SIZE * len(whole):
            raise Refusal("lay_first", family=state.edition.family[whole[0]].name)

    def apply(self, draft: Draft[Familles]) -> None:
        # Ruling 6: a family that everyone saw come together is laid before the next ask.
        whole = draft.state.whole_in(draft.state.seen.handed, draft.seat)
        draft.emit(*(e.Laid(draft.seat, family) for family in whole))
        draft.emit(e.Asked(draft.seat, self.target, self.card), e.ReplyAwaited(self.target))


class Answer(_Step, frozen=True, tag="answer"):
    has: bool

    def meant_for(self, table: Table[Familles]) -> int | None:
        return table.state.prompt.seat if table.state and table.state.prompt else None

    def check(self, scene: Scene[Familles]) -> None:
        super().check(scene)
        if awaited(scene.state, e.ReplyAwaited).seat != scene.seat:
            raise out_of_step(scene.state)
        if self.has:
            _require_givable(scene.state)

    def apply(self, draft: Draft[Familles]) -> None:
        (_give if self.has else _deny)(draft)


class Draw(_Step, frozen=True, tag="draw"):
    lucky: bool

    def check(self, scene: Scene[Familles]) -> None:
        super().check(scene)
        _require_pile(scene.state)
        asked_of(scene, e.LuckAwaited)
        if self.lucky:
            _require_wanted_unlaid(scene.state)

    def apply(self, draft: Draft[Familles]) -> None:
        _draw(draft, lucky=self.lucky)


class Report(_Step, frozen=True, tag="report"):
    """The asker enters the answer and the draw at once."""

    outcome: Outcome

    def check(self, scene: Scene[Familles]) -> None:
        super().check(scene)
        state = scene.state
        awaited(state, e.ReplyAwaited)
        if scene.seat != state.turn:
            raise Refusal("not_your_turn", seat=state.turn)
        if self.outcome == "given":
            _require_givable(state)
        elif self.outcome == "lucky":
            _require_pile(state)
            _require_wanted_unlaid(state)

    def apply(self, draft: Draft[Familles]) -> None:
        if self.outcome == "given":
            _give(draft)
        elif draft.state.pile:
            ask = _open_ask(draft.state)
            draft.emit(e.Denied(ask.target, ask.card))
            _draw(draft, lucky=self.outcome == "lucky")
        else:
            _deny(draft)


def _give(draft: Draft[Familles]) -> None:
    ask = _open_ask(draft.state)
    draft.emit(e.Given(ask.target, ask.seat, ask.card))
    # Ruling 3: with no pile, two players who share the last family would trade cards for ever.
    goes_on = draft.state.options.ask_again or not draft.state.pile
    (ask_on if goes_on else pass_turn)(draft)


def _deny(draft: Draft[Familles]) -> None:
    ask = _open_ask(draft.state)
    draft.emit(e.Denied(ask.target, ask.card))
    if draft.state.pile:
        draft.emit(e.LuckAwaited(ask.seat))
    else:
        pass_turn(draft)


def _draw(draft: Draft[Familles], *, lucky: bool) -> None:
    ask = _open_ask(draft.state)
    draft.emit(e.Drew(ask.seat, ask.card, lucky))
    (ask_on if lucky else pass_turn)(draft)


def _open_ask(state: Familles) -> e.Asked:
    if state.last_ask is None:
        raise out_of_step(state)
    return state.last_ask


def _require_givable(state: Familles) -> None:
    _require_wanted_unlaid(state)
    _require_cards(state, _open_ask(state).target)


def _require_wanted_unlaid(state: Familles) -> None:
    """Its family may have been laid since it was asked for."""
    require_unlaid(state, state.edition.family_of[_open_ask(state).card].number)


def _require_cards(state: Familles, seat: int) -> None:
    if not state.hands[seat]:
        raise Refusal("empty_hand", seat=seat)


def _require_pile(state: Familles) -> None:
    if not state.pile:
        raise Refusal("empty_pile")
