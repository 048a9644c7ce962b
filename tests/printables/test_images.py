"""An installation may have either HEIC decoder, or none."""

import subprocess
import sys

import pillow_heif
import pytest
from PIL import Image

OPEN_EACH = """
import pathlib, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))

from tablee_printables.spreadsheets.pictures import checked_picture
from tablee_printables.spreadsheets.remarks import Unreadable
from tablee_server.errors import Malformed
from tablee_server.games.wama.photo.opening import open_photo

for file in sorted(pathlib.Path().iterdir()):
    try:
        print(open_photo(file.read_bytes()).width)
    except Malformed as refusal:
        print(refusal.code)
    try:
        print(checked_picture(file.name, file.read_bytes())[1][6:10].decode())
    except Unreadable as refusal:
        print(refusal.remark.key)
"""


@pytest.mark.parametrize(
    ("absent", "heic"),
    [
        (["pi_heif"], ["64", "JFIF"]),
        (["pi_heif", "pillow_heif"], ["photo_no_heic", "picture.no_heic"]),
    ],
)
def test_only_a_heic_picture_needs_a_decoder_and_its_refusal_says_so(tmp_path, absent, heic):
    picture = Image.new("RGB", (64, 48), "red")
    pillow_heif.from_pillow(picture).save(tmp_path / "1.heic")
    picture.save(tmp_path / "2.avif")
    (tmp_path / "3.txt").write_text("No picture")
    command = [sys.executable, "-c", OPEN_EACH, *absent]
    said = subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True)
    assert said.stdout.split() == [*heic, "64", "JFIF", "photo_not_picture", "picture.unreadable"]
