"""The ways out when the cardboard and the server disagree, or someone must leave."""

from typing import Annotated

from msgspec import Meta

from tablee_events.board import PriceAwaited, PurchaseOffered, RollAwaited
from tablee_events.monovide import events as e
from tablee_events.monovide.sums import DOMUS_PER_LAND, LOCI
from tablee_projections.monovide.state import Monovide
from tablee_server.engine import seating
from tablee_server.engine.command import Draft, Scene
from tablee_server.engine.fields import Number
from tablee_server.engine.flow import Correction
from tablee_server.engine.kit import corrections, turns
from tablee_server.engine.kit.board import require_square
from tablee_server.errors import Refusal
from tablee_server.games.monovide.rules.asking import reader_for
from tablee_server.games.monovide.rules.debts import collect, liquidate
from tablee_server.games.monovide.rules.fortuna import offer_places
from tablee_server.games.monovide.rules.questions import offer_title
from tablee_server.games.monovide.rules.setup import go_on_opening
from tablee_server.games.monovide.rules.squares import arrive, descend
from tablee_server.games.monovide.rules.turn import next_turn, prompt_turn


def reconsider(draft: Draft[Monovide]) -> None:
    """Go on from a prompt that a correction or a departure has made pointless."""
    state = draft.state
    match state.prompt:
        case e.OpeningAwaited(seat, waiting, leaders, best):
            go_on_opening(draft, (seat, *waiting), leaders, best)
        case _ if state.turn not in turns.present(draft) or len(state.playing) < 2:
            next_turn(draft)
        case e.AnswerAwaited(seat, reader, square) if reader != reader_for(draft, seat):
            draft.emit(e.AnswerAwaited(seat, reader_for(draft, seat), square))
        case e.DebtOpened(seat, creditor) as debt:
            if creditor in (None, state.track.owners.get(state.track.pawns[seat])):
                collect(draft, debt)
            else:
                next_turn(draft)
        case PurchaseOffered(square=square) if square in state.track.owners:
            next_turn(draft)
        case PurchaseOffered(seat, square, price) if price != state.price(square):
            offer_title(draft, seat, square)
        case PriceAwaited(seat, square) if not state.edition.lacks_figures(square):
            arrive(draft, seat)
        case e.PlaceAwaited(seat):
            offer_places(draft, seat)
        case RollAwaited(seat) | e.WayOutAwaited(seat):
            if (seat in state.inferi) == isinstance(state.prompt, RollAwaited):
                prompt_turn(draft, seat)


def _displace(draft: Draft[Monovide]) -> None:
    """A pawn that is corrected in mid-move leaves behind what its square had set going."""
    mid_move = not isinstance(draft.state.prompt, RollAwaited | e.WayOutAwaited)
    if mid_move and draft.state.turn == draft.seat and draft.table.status != "finished":
        next_turn(draft)


class Skip(turns.Skip[Monovide], frozen=True, tag="skip"):
    def go_on(self, draft: Draft[Monovide], skipped: int) -> None:
        next_turn(draft)


class Retire(seating.Retire[Monovide], frozen=True, tag="retire"):
    """A debtor who leaves is bankrupt: the creditor must not lose by it."""

    def give_back(self, draft: Draft[Monovide]) -> None:
        debt = draft.state.debt
        heir = debt.creditor if debt and debt.seat == draft.seat else None
        liquidate(draft, draft.seat, heir, "leave")


class CorrectPawn(corrections.CorrectPawn[Monovide], frozen=True, tag="correct_pawn"):
    def correct(self, draft: Draft[Monovide]) -> None:
        before = draft.state
        if draft.seat in before.inferi:
            draft.emit(e.Ascended(draft.seat, "correction"))
        super().correct(draft)
        if draft.seat in before.inferi or before.track.pawns[draft.seat] != self.square:
            _displace(draft)


class CorrectTitle(corrections.CorrectOwner[Monovide], frozen=True, tag="correct_owner"):
    def check(self, scene: Scene[Monovide]) -> None:
        super().check(scene)
        require_square(self.square, scene.state.edition.title_at)
        if self.owner is not None and scene.state.edition.lacks_figures(self.square):
            raise Refusal("price_first", place=scene.state.edition.places[self.square])

    def correct(self, draft: Draft[Monovide]) -> None:
        if self.owner is None and self.square in draft.state.domus:
            draft.emit(e.DomusCorrected(self.square, 0))
        super().correct(draft)


class CorrectDomus(Correction[Monovide], frozen=True, tag="correct_domus"):
    square: Number
    count: Annotated[int, Meta(ge=0, le=DOMUS_PER_LAND)]

    def check(self, scene: Scene[Monovide]) -> None:
        state = scene.state
        if (
            self.square not in state.track.owners
            or state.edition.title_at[self.square].kind != "land"
        ):
            raise Refusal("lands_only")

    def correct(self, draft: Draft[Monovide]) -> None:
        draft.emit(e.DomusCorrected(self.square, self.count))


class CorrectInferi(Correction[Monovide], frozen=True, tag="correct_inferi"):
    """Put a pawn in the Inferi, at a locus. Correcting its square takes it out."""

    locus: Annotated[int, Meta(ge=0, lt=LOCI)]

    def check(self, scene: Scene[Monovide]) -> None:
        scene.require_playing(scene.seat)

    def correct(self, draft: Draft[Monovide]) -> None:
        stay = draft.state.inferi.get(draft.seat)
        if stay is None:
            descend(draft, draft.seat)
        draft.emit(e.Stayed(draft.seat, self.locus, stay.turns if stay else 0))
        if stay is None:
            _displace(draft)


class CorrectExitCards(Correction[Monovide], frozen=True, tag="correct_exit_cards"):
    count: Annotated[int, Meta(ge=0, le=9)]

    def check(self, scene: Scene[Monovide]) -> None:
        scene.require_playing(scene.seat)

    def correct(self, draft: Draft[Monovide]) -> None:
        lacking = self.count - len(draft.state.exit_cards[draft.seat])
        draft.emit(*[e.ExitCardKept(draft.seat, None)] * lacking)
        draft.emit(*[e.ExitCardPassed(draft.seat, None)] * -lacking)
