"""Which columns of a school's export hold the names."""

import re
from collections.abc import Sequence
from typing import Final

from tablee_printables.spreadsheets.names import Name, named

#: Within each part of a name, the one in use comes before the legal one.
_HEADERS: Final = (
    Name(
        "usual_given",
        "Prénom d'usage|Prénom usage|Prénom usuel|Prénom choisi",
        "Preferred name|Preferred first name|Preferred forename|Chosen name|Known as",
    ),
    Name(
        "given",
        "Prénom|Prénoms|Prénom 1|Premier prénom",
        "First name|Given name|Forename|First|Legal first name|Legal forename",
    ),
    Name(
        "usual_family",
        "Nom d'usage|Nom usage|Nom usuel",
        "Preferred last name|Preferred surname|Preferred family name",
    ),
    Name("family", "Nom|Noms|Nom de famille", "Last name|Family name|Surname|Last"),
    Name("legal_family", "Nom de naissance|Nom légal", "Legal last name|Legal surname"),
    Name(
        "whole",
        "Élève|Élèves|Nom Prénom|Prénom Nom|Nom et prénom|Prénom et nom|Noms et prénoms"
        "|Nom complet|Identité",
        "Name|Names|Full name|Pupil|Pupils|Student|Students",
    ),
)
_OF_THE_PUPIL: Final = re.compile(
    r"^(?:[ée]l[èe]ve|student|pupil)(?:['’]s)?[\W_]+(?=\w\w)"
    r"|[\W_](?:de l['’ ]|des )?[ée]l[èe]ves?\W*$",
    re.IGNORECASE,
)


def is_header(cell: str) -> bool:
    return bool(_kind(cell))


def name_columns(header: Sequence[str]) -> dict[str, int]:
    """The first column of a kind is the pupil's; a later one may be a parent's."""
    kinds = reversed(list(enumerate(map(_kind, header))))
    return {kind: column for column, kind in kinds if kind}


def _kind(cell: str) -> str:
    name = named(_OF_THE_PUPIL.sub("", cell), _HEADERS) if len(cell) < 60 else None
    return name.key if name else ""
