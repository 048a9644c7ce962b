"""However a file is damaged, it is read or refused in words, and never crashes a route."""

import io
import json
import os
from functools import cache
from random import Random

import pytest
from PIL import Image

from tablee_printables.editions.writing import as_files, grids_of
from tablee_server.editor.drafts import EditionDraft
from tablee_server.editor.previews import check
from tablee_server.registry import LAYOUTS
from tests.support.editions import ods, photo, unzipped, xlsx, zipped
from tests.support.odd_editions import CONTENT, PICTURE, PIECES, odd_edition
from tests.support.records import owner_of, without_workers

TRIES = 2 * int(os.environ.get("TABLEE_EDITIONS", "6"))
CELLS = ("", "0", "1", "3", "80", "99999999999", "²", "٣", "départ", "aller à", "ville", *PIECES)


@pytest.fixture
def owner(site):
    site.app.testing = True  # A crash then reaches the test, with its traceback.
    site.space.pictures.add([CONTENT])
    return owner_of(without_workers(site))


@cache
def sound(game):
    return odd_edition(game, 1)[0]


def mangled(content, random):
    data = bytearray(content)
    for _ in range(random.choice([1, 1, 3, 10])):
        at, length = random.randint(0, len(data)), random.choice([1, 1, 4, 60])
        other = random.randint(0, len(data))
        data[at : at + length] = random.choice(
            [b"", random.randbytes(length), data[other : other + length], b"9" * length,
             random.choice(['"', ";", "\n", "-", "<"]).encode()]
        )  # fmt: skip
    return bytes(data[: random.randint(0, len(data))] if random.random() < 0.1 else data)


def mangled_within(content, random):
    """Damage to a zip itself seldom gets past its checksums."""
    if random.random() < 0.3:
        return mangled(content, random)
    files = unzipped(content)
    (name,) = random.choices(list(files), [len(one) + 500 for one in files.values()])
    return zipped(files | {name: mangled(files[name], random)})


def file_of(kind, game, random):
    layout = LAYOUTS[game]
    files = as_files(layout, sound(game), "fr", {PICTURE: CONTENT})
    table = random.choice(layout.tables)
    if kind == "csv":
        return mangled(files[f"{table.key}.csv"], random)
    if kind == "zip":
        return mangled_within(zipped(files), random)
    grid = grids_of(layout, sound(game))[table.key]
    rows = [list(table.column), *([row.get(key, "") for key in table.column] for row in grid)]
    return mangled_within({"xlsx": xlsx, "ods": ods}[kind](**{table.key: rows}), random)


def assert_answered(answer):
    """With tables to go on with, or with words that say why not."""
    assert answer.status_code == 200
    report = answer.json
    assert report.get("tables") or report["problems"]
    assert all(len(problem["message"]) > 10 for problem in report["problems"])
    return report


@pytest.mark.parametrize("kind", ["csv", "zip", "xlsx", "ods"])
def test_a_mangled_file_is_read_or_refused_in_words(owner, kind):
    refused = 0
    for seed in range(TRIES):
        random = Random(f"{kind}/{seed}")
        game = random.choice(list(LAYOUTS))
        file = (io.BytesIO(file_of(kind, game, random)), f"mine.{kind}")
        form = {"file": file, "mode": random.choice(["replace", "add"])}
        report = assert_answered(owner.post(f"/api/v1/drafts/{game}/read", data=form))
        refused += bool(report["problems"])
    assert refused > TRIES / 4


@pytest.mark.parametrize("game", LAYOUTS)
def test_tables_typed_anyhow_are_completed_or_refused_in_words(owner, game):
    layout = LAYOUTS[game]
    for seed in range(TRIES):
        random, grids = Random(f"{game}/{seed}"), grids_of(layout, sound(game))
        for table in random.choices(layout.tables, k=random.choice([1, 2, 6])):
            rows, key = grids[table.key], random.choice(list(table.column))
            if random.random() < 0.2:
                grids[table.key] = random.choices(rows or [{}], k=random.choice([0, 1, 14]))
            for row in rows[random.randint(0, len(rows)) :][: random.choice([1, 1, 99])]:
                row[key] = random.choice([random.choice(CELLS), random.choice(rows).get(key, "")])
        sent = {key: rows for key, rows in grids.items() if random.random() < 0.7}
        assert_answered(owner.post(f"/api/v1/drafts/{game}/complete", json={"tables": sent}))
        card = (random.choice(layout.tables).key, random.randint(0, 12))
        check(EditionDraft(game, json.dumps(sent).encode(), {PICTURE}, "fr"), card)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_a_mangled_picture_is_kept_as_a_picture_or_refused(owner, kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "Mamie"})
    content, refused = photo((24, 16), kind=kind, exif=exif), 0
    for seed in range(TRIES):
        file = (io.BytesIO(mangled(content, Random(seed))), "mine")
        answer = owner.post("/api/v1/pictures", data={"file": file})
        if answer.status_code == 201:
            Image.open(io.BytesIO(owner.get(f"/pictures/{answer.json['picture']}").data)).load()
        else:
            assert (answer.status_code, answer.json["error"]) == (400, "picture_refused")
            refused += 1
    assert refused
