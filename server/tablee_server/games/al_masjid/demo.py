"""The questions that the demo asks. They are model-written and in no deck, so they spoil none."""

from itertools import cycle
from typing import Final

from msgspec.structs import replace

from tablee_events.al_masjid.edition import Card, Edition

_QUESTIONS: Final = (
    ("Combien de prières rythment la journée ?", "Cinq prières."),
    ("Quel mois est celui du jeûne ?", "Le mois de Ramadan."),
    ("Comment s’appelle la tour d’une mosquée ?", "Le minaret."),
    ("Combien de sourates compte le Coran ?", "Cent quatorze."),
)


def demo_edition(ours: Edition) -> Edition:
    questions = cycle(_QUESTIONS)

    def stand_in(card: Card) -> Card:
        if not card.answer:
            return card
        question, answer = next(questions)
        text = f"{question} Si tu réponds juste, reçois 50 dinars de Bayt al-mâl."
        return Card(
            card.number, text, "receive", 50, challenge=True, answer=answer, picture="1F54C"
        )

    foi, destin = (tuple(map(stand_in, deck)) for deck in (ours.foi, ours.destin))
    return replace(ours, foi=foi, destin=destin)
