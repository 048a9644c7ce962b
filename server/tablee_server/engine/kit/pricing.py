"""Figures that an edition lacks: the table reads them off its own box, at the first landing."""

from typing import Any

from tablee_events.board import LARGEST_FIGURE, PriceAwaited, Priced
from tablee_projections.board import BoardState
from tablee_server.engine.command import Command, Draft, Scene
from tablee_server.engine.fields import AmountOrZero, Number
from tablee_server.engine.flow import Correction
from tablee_server.engine.kit.prompts import asked_of
from tablee_server.errors import Malformed, Refusal


def _priced(state: BoardState, square: int, price: int | None, rent: int | None) -> Priced:
    """What is not given stays as it is, and a rent that nobody knows follows from the price."""
    figures = state.edition.figures(square)
    if not figures:
        raise Refusal("no_such_square")
    if max(price or 0, rent or 0) > LARGEST_FIGURE:
        raise Malformed("amount_too_large", most=LARGEST_FIGURE)
    price = figures["price"] if price is None else price
    if price is None:
        raise Malformed("field_missing", field="price")
    if "rent" not in figures:
        if rent is not None:
            raise Refusal("no_rent_here")
        return Priced(square, price, None)
    if not price:
        raise Malformed("amount_too_small", least=1)
    rent = figures["rent"] if rent is None else rent
    return Priced(square, price, state.usual_rent(square, price) if rent is None else rent)


class Quote(Command[Any], frozen=True, tag="quote"):
    """Each game's `reconsider` goes on from a price prompt once nothing is missing."""

    answers = True

    price: AmountOrZero | None = None
    rent: AmountOrZero | None = None

    def _event(self, scene: Scene[BoardState]) -> Priced:
        return _priced(scene.state, asked_of(scene, PriceAwaited).square, self.price, self.rent)

    def check(self, scene: Scene[BoardState]) -> None:
        event = self._event(scene)
        figures = scene.state.edition.figures(event.square)
        for known, given in ((figures["price"], event.price), (figures.get("rent"), event.rent)):
            if known not in (None, given):
                raise Refusal("figure_known", amount=known)

    def apply(self, draft: Draft[BoardState]) -> None:
        draft.emit(self._event(draft))
        draft.reconsider()


def quote_for(state: BoardState, seat: int, square: int) -> Quote:
    """As an offer, it holds the least price that would do."""
    return Quote(seat=seat, price=1 if state.edition.figures(square)["price"] is None else None)


class CorrectPrice(Correction[Any], frozen=True, tag="correct_price"):
    """From now on. What was already paid is corrected apart."""

    square: Number
    price: AmountOrZero | None = None
    rent: AmountOrZero | None = None

    def check(self, scene: Scene[BoardState]) -> None:
        if (self.price, self.rent) == (None, None):
            raise Malformed("field_missing", field="price")
        _priced(scene.state, self.square, self.price, self.rent)

    def correct(self, draft: Draft[BoardState]) -> None:
        draft.emit(_priced(draft.state, self.square, self.price, self.rent))
