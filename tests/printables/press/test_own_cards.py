"""A teacher's choices and pictures on paper, and pictures told apart with no colour."""

import io
import re
from itertools import combinations

import pypdfium2
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from tablee_events.monovide.edition import Question
from tablee_events.pictures import picture_id
from tablee_printables.orders import Order, print_game
from tablee_printables.press.options import Options
from tablee_server.registry import BOXES, LAYOUTS
from tests.support.pdf import Printed, printed, squeezed

GODS = ("Zeus", "Odin", "Horus", "Toutatis")
QUESTIONS = (
    *(Question(n, f"Lequel de ces dieux est grec ({n}) ?", GODS[0], GODS[1:]) for n in range(1, 7)),
    Question(7, "Qui est grec ?", "A et B", ("Zeus", "Arès"), order=(1, 2, 0), topic="Olympe"),
    Question(8, "Qui est un dieu ?", "Zeus", ("Ulysse",), also=("Arès",), order=(0, 2, 1)),
    Question(9, "Qui règne ?", "Jupiter"),
)
OWN = replace(LAYOUTS["monovide"].ours(), questions=QUESTIONS)


def test_a_teachers_choices_are_on_the_cards_and_their_letters_in_the_booklet():
    pdf = printed("monovide", OWN, parts=("questions", "answers"), sides="fronts")
    cards = [card.text for card in pdf.pages[0].cards]
    sheet = pdf.pages[1].page
    sheet.set_rotation(270)  # The booklet lies on its side.
    booklet = squeezed(sheet.get_textpage().get_text_range())
    letters = [card[card.index("Zeus") - 1] for card in cards[:6]]
    assert all(god in card for card in cards[:6] for god in GODS)
    assert len(set(letters)) > 1, "the right choice has no fixed place"
    assert re.findall(r"([A-D])\.Zeus(?!/)", booklet) == letters
    assert "AZeusBArèsCAetB" in cards[6]
    assert "Olympe" in cards[6]
    assert squeezed("A. Zeus / C. Arès") in booklet
    assert "Jupiter" not in cards[8]
    assert "Quirègne?Jupiter" in booklet


def test_choices_can_be_left_off_and_ours_come_without_unless_asked():
    def card(edition, *choose):
        return printed("monovide", edition, parts=("questions",), cards="1", choose=choose).text

    wrong = squeezed(LAYOUTS["monovide"].ours().questions[0].wrong[0])
    assert "Odin" not in card(OWN, "choices=without")
    assert wrong not in card(None)
    assert wrong in card(None, "choices=with")


@pytest.mark.parametrize(
    ("pixels", "fact", "size"),
    [
        ((600, 200), "Un fait. " * 12, (54, 18)),
        ((400, 300), "Un fait.", (39.5, 29.6)),
        ((300, 300), "", (36, 36)),
    ],
)
def test_an_own_picture_takes_the_room_there_is_and_keeps_clear_of_the_name(pixels, fact, size):
    file = io.BytesIO()
    Image.new("RGB", pixels, "#ff00ff").save(file, "PNG")
    code, family = picture_id(file.getvalue()), LAYOUTS["familles"].ours().families[0]
    cards = (replace(family.cards[0], name="Ézéchiel", fact=fact, picture=code),)
    edition = replace(LAYOUTS["familles"].ours(), families=(replace(family, cards=cards),))
    options = Options(parts=("families",), sides="fronts")
    (page,) = Printed(
        print_game(Order(BOXES["familles"], edition, options, ((code, file.getvalue()),)))
    ).pages
    name = min((one.rect for one in page.letters if one.character == "É"), key=lambda r: r.top)
    above = page.picture(8).crop((0, 0, 1680, round(8 * (name.bottom))))
    difference = ImageChops.difference(above, Image.new("RGB", above.size, "#ff00ff"))
    left, top, right, bottom = difference.convert("L").point(lambda v: 255 * (v < 5)).getbbox()
    assert ((right - left) / 8, (bottom - top) / 8) == pytest.approx(size, abs=0.4)
    assert name.top - bottom / 8 > 1


def test_pictures_that_differ_by_colour_alone_differ_in_ink_saver():
    from weasyprint import HTML

    from tablee_printables.press.fetching import OwnAssets

    countries = ("FR", "IT", "IE", "BE", "RO", "NL", "LU", "HU", "AT")
    flags = ["-".join(f"{0x1F1A5 + ord(letter):X}" for letter in one) for one in countries]
    codes = [*flags, "1F534", "1F535", "1F7E2"]
    html = "<style>@page { size: 27mm; margin: 0 } * { margin: 0 } img { display: block }</style>"
    html += "".join(f'<img width="100" src="outline:{code}">' for code in codes)
    pdf = pypdfium2.PdfDocument(HTML(string=html, url_fetcher=OwnAssets()).write_pdf())
    pictures = dict(
        zip(codes, (page.render(4).to_pil().convert("RGB") for page in pdf), strict=True)
    )
    for one, other in combinations(codes, 2):
        apart = ImageChops.difference(pictures[one], pictures[other]).convert("L")
        assert ImageStat.Stat(apart.point(lambda v: v > 100)).mean[0] > 0.01, (one, other)
    assert all(one.convert("HSV").getextrema()[1] == (0, 0) for one in pictures.values())
