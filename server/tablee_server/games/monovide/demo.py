"""The questions that the demo asks. They are model-written and in no deck, so they spoil none."""

from typing import Final

from msgspec.structs import replace

from tablee_events.monovide.edition import Edition, Question

#: Each with its answer first.
_QUESTIONS: Final = (
    ("Que vaut le nombre romain XL ?", "Quarante", "Soixante", "Quatre-vingt-dix"),
    ("Où les Romains vont-ils se baigner ?", "Aux thermes", "Au forum", "À la curie"),
    ("Quel ouvrage amène l’eau jusqu’à Rome ?", "L’aqueduc", "Le viaduc", "L’obélisque"),
    ("Quel fleuve traverse Rome ?", "Le Tibre", "Le Pô", "Le Rubicon"),
    ("Sur combien de collines Rome est-elle bâtie ?", "Sur sept", "Sur trois", "Sur douze"),
    ("Quel vêtement drapé le citoyen romain porte-t-il ?", "La toge", "Les braies", "Le kilt"),
    ("Quelle ville le Vésuve ensevelit-il en 79 ?", "Pompéi", "Ostie", "Ravenne"),
    ("Avec quoi écrit-on sur une tablette de cire ?", "Avec un stylet", "À la craie", "Au pinceau"),
    ("Comment les Romains appellent-ils Paris ?", "Lutèce", "Lugdunum", "Massilia"),
    ("Où courent les chars, à Rome ?", "Au Grand Cirque", "Au Panthéon", "Au Capitole"),
    ("Que veut dire le mot latin « aqua » ?", "Eau", "Aiguille", "Jument"),
    ("Quel est le repas du soir des Romains ?", "La cena", "Le prandium", "Le jentaculum"),
)


def demo_edition(ours: Edition) -> Edition:
    questions = (
        Question(number, question, answer, tuple(wrong))
        for number, (question, answer, *wrong) in enumerate(_QUESTIONS, 1)
    )
    return replace(ours, questions=tuple(questions))
