"""What a picture cell stands for: one of OpenMoji's, one already stored, or a file sent along."""

import re
from collections.abc import Container, Mapping
from pathlib import PurePosixPath

from tablee_events.pictures import is_uploaded, picture_id
from tablee_printables.editions.cells import Fault
from tablee_printables.spreadsheets.limits import Budget
from tablee_printables.spreadsheets.remarks import Unreadable
from tablee_printables.spreadsheets.sheet import tidy
from tablee_templates.assets import find_picture


class Album:
    def __init__(self, files: Mapping[str, bytes], stored: Container[str], tally: Budget) -> None:
        #: Those that a cell named, checked, by SHA-256.
        self.pictures: dict[str, bytes] = {}
        self._files, self._stored, self._tally = files, stored, tally
        self._checked: dict[str, str | Unreadable] = {}
        self._called: dict[str, list[str]] = {}
        for name, data in files.items():
            path = _path(name)
            ends = ("/".join(path.parts[start:]) for start in range(len(path.parts)))
            for call in {*ends, path.stem, picture_id(data)}:
                self._called.setdefault(call, []).append(name)

    @property
    def unused(self) -> list[str]:
        return [name for name in self._files if name not in self._checked]

    def find(self, text: str) -> str:
        path = _path(text)
        if is_uploaded(path.name) and path.name in self._stored:
            self._checked |= dict.fromkeys(self._called.get(path.name, ()), path.name)
            return path.name
        if code := _openmoji(text):
            return code
        if files := self._called.get(str(path)) or self._called.get(path.name):
            if len({self._files[name] for name in files}) > 1:
                raise Fault("picture_twice", text=text, files=files)
            return self._check(files[0])
        if re.fullmatch(r"\d{6,}|[\d.,]+[eE]\+\d+", text):
            raise Fault("picture_number", text=text)
        raise Fault("picture_elsewhere" if is_uploaded(text) else "picture_unknown", text=text)

    def _check(self, name: str) -> str:
        # Imported late: our own editions, read at every start, need no imaging library.
        from tablee_printables.spreadsheets.pictures import checked_picture

        if name not in self._checked:
            try:
                code, data = checked_picture(name, self._files[name], self._tally)
                self._checked[name], self.pictures[code] = code, data
            except Unreadable as refusal:
                self._checked[name] = refusal
        if isinstance(checked := self._checked[name], Unreadable):
            raise Fault("picture_refused", text=name, why=checked.remark)
        return checked


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(tidy(name).replace("\\", "/").casefold())


def _openmoji(text: str) -> str | None:
    """From its code or the emoji itself, with or without the mark that asks for colour."""
    points = [f"{ord(c):04X}" for c in text]
    code = "-".join(text.upper().replace("U+", "").split()) if text.isascii() else "-".join(points)
    spellings = (code, code.replace("-FE0F", ""), f"{code}-FE0F")
    return next((one for one in spellings if len(one) <= 60 and find_picture(one)), None)
