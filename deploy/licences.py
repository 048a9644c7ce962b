"""What a download holds of other people's work, read from each package's own records."""

import re
import shutil
import subprocess
from importlib.metadata import Distribution, distributions
from os.path import commonpath
from pathlib import Path
from typing import Any, Final, NamedTuple

PREFACE: Final = """\
Tablée comes with the programs, fonts and pictures below, each under its own licence.
Tablée contient les programmes, polices et images ci-dessous, chacun sous sa propre licence.

The `licences` folder has their texts, and those of the libraries that a package brings with it,
such as PDFium and the HEIC decoder (libheif and libde265, under the LGPL).

The libraries under the LGPL are separate files, which you may replace with your own builds. Pango's
for Windows are built from pango-sources.tar, which is published beside this download. The others
come unchanged from their makers or from conda-forge.

All emojis are designed by OpenMoji (https://openmoji.org), under CC BY-SA 4.0.
Portions of this software are copyright The FreeType Project (https://freetype.org), under the FTL.
"""
#: Debian's sources carry no short name for their licence.
PANGO_LICENCES: Final = {
    "expat": "MIT",
    "fontconfig": "HPND-sell-variant",
    "freetype": "FTL",
    "fribidi": "LGPL-2.1-or-later",
    "gettext": "LGPL-2.1-or-later (libintl alone)",
    "glib2.0": "LGPL-2.1-or-later",
    "harfbuzz": "MIT-Modern-Variant",
    "libffi": "MIT",
    "pango1.0": "LGPL-2.0-or-later",
    "pcre2": "BSD-3-Clause",
}
SEE_TEXT: Final = "see its text"
LICENCE_FILE: Final = re.compile(r"\b(licen[cs]es?|copying|notice|ofl)\b", re.IGNORECASE)


class Part(NamedTuple):
    name: str
    version: str
    licence: str
    texts: list[Path]


def conda_part(package: dict[str, Any]) -> Part:
    texts = filter(Path.is_file, Path(package["link"]["source"]).glob("info/licenses/**/*"))
    return Part(package["name"], package["version"], package["license"], [*texts])


def wheel_parts(packages: Path) -> list[Part]:
    wheels = (one for one in distributions(path=[str(packages)]) if one.name != "tablee")
    return [Part(one.name, one.version, _licence(one), _texts(one)) for one in wheels]


def pango_parts(pango: Path) -> list[Part]:
    parts = []
    for folder in pango.glob("prefix/licences/*"):
        source = max(pango.glob(f"sources/{folder.name}_*.orig.tar.*"))
        version = source.name.partition("_")[2].partition(".orig")[0]
        parts.append(Part(folder.name, version, PANGO_LICENCES[folder.name], [*folder.iterdir()]))
    return parts


def debian_parts(*names: str) -> list[Part]:
    ask = ("dpkg-query", "--show", "--showformat=${Version}")
    return [
        Part(
            name,
            subprocess.check_output([*ask, name], text=True),
            SEE_TEXT,
            [Path("/usr/share/doc", name, "copyright")],
        )
        for name in names
    ]


def list_licences(folder: Path, parts: list[Part]) -> None:
    lines = [PREFACE]
    for part in sorted(parts, key=lambda part: part.name.lower()):
        lines.append(f"{part.name} {part.version}: {part.licence}")
        home = folder / "licences" / f"{part.name}-{part.version}"
        for text in part.texts:
            # A package may bundle several libraries, each with a file of the same name.
            copy = home / text.relative_to(commonpath([one.parent for one in part.texts]))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, copy)
    # Some parts name these without giving their text.
    for name in ("GPL-3", "LGPL-2.1", "LGPL-3"):
        shutil.copyfile(f"/usr/share/common-licenses/{name}", folder / f"licences/{name}.txt")
    (folder / "LICENCES.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _licence(wheel: Distribution) -> str:
    fields = wheel.metadata
    classes = (one for one in fields.get_all("Classifier", []) if one.startswith("License ::"))
    names = (
        *fields.get_all("License-Expression", []),
        # Some packages give their whole text here.
        *(one for one in fields.get_all("License", []) if "\n" not in one),
        ", ".join(one.rpartition(":: ")[2] for one in classes),
    )
    return next(filter(None, names), SEE_TEXT)


def _texts(wheel: Distribution) -> list[Path]:
    return [
        Path(file.locate())
        for file in wheel.files or ()
        if LICENCE_FILE.search(file.as_posix()) and file.suffix not in (".py", ".gz", ".zst")
    ]
