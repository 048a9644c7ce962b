"""Monovide's events as sentences."""

from tablee_events.board import CardDrawn, Priced
from tablee_events.event import Event
from tablee_events.monovide import events as e
from tablee_events.monovide.edition import Edition
from tablee_projections.phrase import Phrase, plainly


def tell(event: Event, edition: Edition) -> Phrase | None:
    match event:
        case e.QuestionDrawn(seat, number):
            # Not `plainly`: the order of the choices would give the answer away.
            return Phrase(event.type, {"seat": seat, "text": edition.question[number].question})
        case e.Answered(question=None):
            return plainly(event, "right" if event.correct else "wrong")
        case e.Answered(question=int(number)):
            answer = edition.question[number].solution
            return plainly(event, "right_ours" if event.correct else "wrong_ours", answer=answer)
        case CardDrawn(card=None):
            return plainly(event, "box", deck="FORTUNA")
        case CardDrawn(card=int(number)):
            return plainly(event, deck="FORTUNA", text=edition.card[number].text)
        case e.RentDue():
            return plainly(event, "towns" if event.towns else "domus" if event.domus else "")
        case (
            Priced(square=square)
            | e.Ceded(square=square)
            | e.DomusBuilt(square=square)
            | e.DomusSold(square=square)
            | e.DomusCorrected(square=square)
        ):
            return plainly(event, place=edition.places[square])
        case e.PlaceTaken(target=other) | e.ExitCardPassed(to=other) | e.ExitCardOffered(to=other):
            return plainly(event, "nobody" if other is None else "")
        case e.Stayed(locus=locus):
            return plainly(event, "" if locus else "centre")
        case e.Bankrupt(owed=owed):
            return plainly(event, "" if owed is None else "owing")
        case e.Ascended(how=how):
            return plainly(event, how)
        case e.FirstChosen() | e.DebtOpened() | e.ExitCardKept() | e.Descended() | e.LastRound():
            return plainly(event)
    return None
