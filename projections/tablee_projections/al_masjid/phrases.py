"""Al Masjid's events as sentences."""

from tablee_events.al_masjid import events as e
from tablee_events.al_masjid.edition import Edition
from tablee_events.board import CardDrawn, Priced
from tablee_events.event import Event
from tablee_projections.phrase import Phrase, plainly


def tell(event: Event, edition: Edition) -> Phrase | None:
    places = edition.places
    match event:
        case CardDrawn(_, deck, None):
            return plainly(event, "box", deck=deck.upper())
        case CardDrawn(_, deck, int(number)):
            return plainly(event, deck=deck.upper(), text=edition.decks[deck][number].text)
        case Priced(square, _, rent):
            return plainly(event, "visit" if rent is None else "donation", place=places[square])
        case e.Dealt(squares=squares):
            return plainly(event, places=[places[square] for square in squares])
        case (
            e.AuctionOpened(square=square)
            | e.Unsold(square=square)
            | e.SupportPlaced(square=square)
            | e.SaleProposed(square=square)
        ):
            return plainly(event, place=places[square])
        case e.Judged(correct=correct):
            return plainly(event, "right" if correct else "wrong")
        case e.SaleClosed(agreed=agreed):
            return plainly(event, "agreed" if agreed else "dropped")
        case e.RetreatBegan(why=why) | e.PieceMissed(why=why):
            return plainly(event, why)
        case e.PieceAdded(_, piece, free):
            return plainly(event, "free" if free else piece)
        case (
            e.BidMade()
            | e.Passed()
            | e.DonationDoubled()
            | e.DonationWaived()
            | e.FellShort()
            | e.RetreatEnded()
            | e.Gave()
            | e.SacrificeBegan()
            | e.SacrificeEnded()
            | e.SupportReceived()
            | e.Unlocked()
            | e.MosqueCorrected()
        ):
            return plainly(event)
    return None
