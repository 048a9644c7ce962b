"""WAMA's events as sentences."""

from tablee_events.board import TurnSkipped
from tablee_events.event import Event
from tablee_events.table import SecretSeen
from tablee_events.wama import events as e
from tablee_events.wama.edition import Edition
from tablee_events.wama.places import level_of
from tablee_projections.phrase import Phrase, plainly


def tell(event: Event, edition: Edition) -> Phrase | None:
    match event:
        case e.SecretTold(seat):
            # Not `plainly`: the card is the secret.
            return Phrase(event.type, {"seat": seat})
        case SecretSeen(seat):
            return Phrase("wama.secret_seen", {"seat": seat})
        case e.DescendantLaid(card=card):
            return plainly(event, name=edition.descendant[card].name)
        case e.Placed(_, place, card):
            ancestor = edition.ancestor[card]
            return plainly(event, name=ancestor.name, points=ancestor.points, level=level_of(place))
        case e.Drew(card=int(card)):
            return plainly(event, "known", name=edition.ancestor[card].name)
        case e.Drew(source=source):
            return plainly(event, "" if source == "pile" else "unknown")
        case e.TurnedUp(card=int(card)):
            return plainly(event, name=edition.ancestor[card].name)
        case e.TreeEntered(cards=cards):
            return plainly(event, count=sum(card is not None for card in cards))
        case e.FirstNamed(seat) | e.BonusMoved(seat):
            return Phrase(f"wama.first_named{'_nobody' if seat is None else ''}", {"seat": seat})
        case e.Stopped("closed" | "stalled" as how):
            return plainly(event, how)
        case (
            e.SlotEmptied()
            | e.Exchanged()
            | e.Passed()
            | e.HandCorrected()
            | e.PointsEntered()
            | e.WentOn()
            | TurnSkipped()
        ):
            return plainly(event)
    return None
