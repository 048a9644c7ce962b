"""From a picture's bytes to a reading. The pictures are made from the real PDF."""

import io
import struct
import zlib
from functools import cache

import pillow_heif
import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image, ImageFile, ImageOps

from tablee_printables.wama.codes import UNKNOWN, Code, parse
from tablee_printables.wama.layout import LAYOUT
from tablee_server.errors import Refusal
from tablee_server.games.wama.photo.job import read_photo
from tablee_server.games.wama.photo.reading import PhotoReading
from tests.support.camera import Shot, cut_out, photograph, saved
from tests.support.scenes import scene
from tests.support.tabletop import Laid, lay, shaped

EDITION = LAYOUT.ours()
(A, B), (SINGLE,), (V, W, X) = shaped(double=2, single=1, closing=3)
TREE = {1: 91, 2: A, 3: SINGLE, 4: V, 5: W, 6: B}
SMALL = Shot((1600, 1200), tilt=15, roll=8)


def picture(laid=None, shot=SMALL, around=(), cards=None):
    return photograph(cards or cut_out(), laid or lay(TREE), shot, around)


@cache
def plain():
    return picture()


def read(photo, edition=EDITION):
    return read_photo(photo if isinstance(photo, bytes) else saved(photo), edition)


def reading(cards=TREE, doubtful=(), secret=None, foreign=(), left_out=()):
    return PhotoReading(cards, list(doubtful), secret, list(foreign), list(left_out))


def refusal(photo, edition=EDITION):
    with pytest.raises(Refusal) as refused:
        read(photo, edition)
    return refused.value.code


def hiding(*cards):
    return [one._replace(hidden=one.card in cards) for one in lay(TREE)]


@cache
def another_edition():
    first, *rest = EDITION.ancestors
    return replace(EDITION, ancestors=(replace(first, points=first.points + 1), *rest))


@pytest.mark.parametrize("seed", range(3))
def test_the_benchmarks_first_photos_are_read(seed):
    one = scene(seed)
    assert one.is_read_in(read(one.jpeg(cut_out())))


@pytest.mark.parametrize("roll", [45, 180, 250])
def test_any_way_up_will_do(roll):
    assert read(picture(shot=Shot((1800, 1800), tilt=30, towards=roll, roll=roll))) == reading()


def test_exifs_orientation_changes_nothing():
    upright = plain()
    for orientation, stored in (
        (6, upright.rotate(90, expand=True)),
        (2, ImageOps.mirror(upright)),
    ):
        exif = Image.Exif()
        exif[0x0112] = orientation
        assert read(saved(stored, exif=exif)) == reading()


def heic(photo):
    file = io.BytesIO()
    pillow_heif.from_pillow(photo).save(file, enc_params={"preset": "ultrafast"})
    return file.getvalue()


FORMS = {
    "progressive JPEG": lambda photo: saved(photo, progressive=True),
    "JPEG with broken EXIF": lambda photo: saved(photo, exif=b"Exif\0\0nonsense"),
    "CMYK JPEG": lambda photo: saved(photo.convert("CMYK")),
    "JPEG with a second picture": lambda p: saved(p, "MPO", save_all=True, append_images=[p]),
    "JPEG with a film after it": lambda photo: saved(photo) + b"\0\0\0\x18ftypmp42" * 999,
    "PNG with transparency": lambda photo: saved(photo.convert("RGBA"), "PNG", compress_level=1),
    "PNG with a palette": lambda photo: saved(photo.convert("P"), "PNG", compress_level=1),
    "16-bit PNG": lambda photo: saved(
        photo.convert("L").convert("I").point(lambda grey: grey * 257).convert("I;16"), "PNG"
    ),
    "HEIC": heic,
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_file_gives_the_same_tree(form):
    assert read(FORMS[form](plain())) == reading()


def test_a_photo_of_48_megapixels_is_read_smaller():
    assert read(plain().convert("L").resize((8000, 6000), Image.Resampling.NEAREST)) == reading()


def test_ink_saving_cards_are_read():
    cards = cut_out(ink="saver", cards=",".join(map(str, TREE.values())))
    assert read(picture(hiding(W), cards=cards)) == reading(TREE | {5: None}, doubtful=[5])


@pytest.mark.parametrize("place", [1, 2, 4])
def test_a_card_whose_code_is_hidden_keeps_its_place_unread(place):
    found = read(picture(hiding(TREE[place])))
    assert found.cards == TREE | {place: None}
    assert place in found.doubtful


def test_the_secret_objective_beside_the_tree_is_read_but_not_the_neighbours():
    laid = [*lay(TREE), Laid(97, 95 + 10j, 15)]
    around = [Laid(98, -215 + 10j), Laid(92, -290 + 10j)]
    shot = Shot((2400, 1500), fill=0.8)
    assert read(picture(laid, shot, around)) == reading(secret=97)
    assert read(picture([*laid, Laid(98, -95 + 10j)])) == reading()


def test_a_card_on_a_closed_branch_is_named_and_left_out():
    laid = lay({1: 91, 2: V, 3: W})
    found = read(picture([*laid, Laid(X, laid[1].at - 89j)]))
    assert (found.cards, found.left_out) == ({1: 91, 2: V, 3: W}, [X])


def test_the_same_card_twice_is_doubtful():
    tree = TREE | {5: V}
    assert read(picture(lay(tree))) == reading(tree, doubtful=[4, 5])


def test_cards_of_another_edition_are_refused_and_a_stray_one_is_marked():
    assert refusal(plain(), another_edition()) == "photo_other_edition"
    mixed = cut_out() | cut_out(another_edition(), cards=str(W))
    assert read(picture(cards=mixed)) == reading(TREE | {5: None}, doubtful=[5], foreign=[5])


def test_two_trees_side_by_side_are_refused():
    other = [one._replace(at=one.at + 230) for one in lay({1: 92, 2: X, 3: B})]
    assert refusal(picture([*lay({1: 91, 2: V, 3: W}), *other])) == "photo_several_trees"


def test_a_picture_with_no_tree_is_refused():
    poster = zxingcpp.create_barcode("http://salon.test/t/abc", zxingcpp.BarcodeFormat.QRCode)
    drawn = memoryview(poster.to_image(scale=8))
    assert refusal(Image.frombytes("L", drawn.shape, drawn.tobytes())) == "photo_no_cards"
    assert refusal(Image.new("RGB", (1, 1))) == "photo_no_cards"
    assert refusal(picture([Laid(97, 0)])) == "photo_no_cards"


def test_what_is_no_whole_photo_is_refused_with_its_cause(monkeypatch):
    # As WeasyPrint leaves it, in a process that printed before.
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    photo = plain()
    for content in (b"", b"%PDF-1.7", b"<svg/>", saved(photo.reduce(8), "GIF")):
        assert refusal(content) == "photo_not_picture"
    for whole in (saved(photo), saved(photo.reduce(4), "PNG"), heic(photo.reduce(4))):
        assert refusal(whole[: len(whole) // 2]) == "photo_damaged"


@pytest.mark.parametrize("side", [8100, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    small = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    claiming = small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    assert refusal(claiming) == "photo_too_many_pixels"


def test_a_payload_names_its_format_its_edition_and_its_card():
    assert Code("AB27", 102).payload == "WAMA1:AB27:102"
    assert parse("WAMA1:AB27:102") == Code("AB27", 102)
    assert parse("WAMA2:AB27:102") == parse("WAMA1:AB27") == UNKNOWN
    assert parse("WIFI:S:salon;;") is None
