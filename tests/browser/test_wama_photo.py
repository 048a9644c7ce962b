from playwright.sync_api import expect

from tablee_printables.wama.layout import LAYOUT
from tests.support.browser import look, settled, tap
from tests.support.camera import Shot, cut_out, photograph, saved
from tests.support.tabletop import Laid, lay, shaped
from tests.support.wama_browser import one_phone

(A, B, C, D), (SINGLE,), (V, W, X, Y, Z) = shaped(double=4, single=1, closing=5)
HERS = {1: 91, 2: A, 3: SINGLE, 4: V, 5: B, 6: W, 10: X, 11: Y}
HIS = {1: 92, 2: C, 3: Z, 5: D}


def give(phone, content, button="Photographier"):
    with phone.expect_file_chooser() as chooser:
        tap(phone, button, ".acting")
    chooser.value.set_files({"name": "tree.jpg", "mimeType": "image/jpeg", "buffer": content})


def photo(laid, roll):
    return saved(photograph(cut_out(), laid, Shot((2000, 1500), tilt=20, roll=roll, blur=0.6)))


def test_one_phone_scores_two_trees_from_their_photos(devices):
    phone = one_phone(devices, ("Léa", "Sam"), log="scores")
    form = phone.locator(".acting .tree-entry")
    look(phone, "photo-offered")
    give(phone, b"a shopping list", "Choisir une photo")
    expect(form.get_by_role("alert")).to_contain_text("pas une photo")

    give(phone, photo([*lay(HERS), Laid(98, 110 + 15j, 10)], roll=185))
    expect(form).to_contain_text("Photo lue")
    expect(form.get_by_role("alert")).to_be_hidden()
    expect(form.get_by_label("98", exact=True)).to_be_checked()
    look(phone, "photo-read", whole=True)
    form.locator("button.primary").click()
    expect(form).to_have_attribute("data-seat", "1")
    settled(phone)

    phone.emulate_media(color_scheme="dark")
    give(phone, photo([one._replace(hidden=one.card == D) for one in lay(HIS)], roll=80))
    expect(form.get_by_role("alert")).to_contain_text("1 carte n’a pas pu être lue")
    look(phone, "photo-unread", whole=True)
    form.locator(".doubtful input").fill(str(D))
    form.get_by_label("97", exact=True).check()
    form.locator("button.primary").click()
    settled(phone)
    tap(phone, "Léa", "#finishing")

    ancestors = LAYOUT.ours().ancestor
    for seat, tree in enumerate((HERS, HIS)):
        points = sum(ancestors[card].points for card in tree.values() if card in ancestors)
        expect(phone.locator(f"#sheet-{seat} .score-lines .sum").first).to_have_text(str(points))
    expect(phone.locator("#sheet-0")).to_contain_text(LAYOUT.ours().secret[98].objective.text)
    look(phone, "photo-scored", whole=True)


def test_a_second_photo_keeps_a_secret_that_was_tapped_and_never_the_first_photos(devices):
    phone = one_phone(devices, ("Léa", "Sam"), log="scores")
    form, secrets = phone.locator(".acting .tree-entry"), [98, None, None]
    places = [{"place": 1, "card": 91}, {"place": 2, "card": None}]

    def read(route):
        route.fulfill(json={"places": places, "secret": secrets.pop(0), "notes": []})

    phone.route("**/photo?*", read)
    give(phone, b"first")
    expect(form.get_by_label("98", exact=True)).to_be_checked()
    give(phone, b"second")
    expect(form.locator("[name=secret]:checked")).to_have_count(0)
    form.get_by_label("97", exact=True).check()
    places.append({"place": 3, "card": A})
    give(phone, b"third")
    expect(form.get_by_label("Palier 2, place 2")).to_have_value(str(A))
    phone.reload()
    expect(form.get_by_label("97", exact=True)).to_be_checked()
    expect(form.locator(".doubtful")).to_have_count(1)
