"""What saves, prints."""

import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from tablee_events.monovide.edition import Question
from tablee_printables import proofreading
from tablee_printables.press.markup import Renderer
from tablee_printables.press.options import Options
from tablee_printables.press.pdf import proofread
from tablee_printables.press.unprintable import OutOfOrder
from tablee_server.registry import BOXES, LAYOUTS
from tests.support.owner import Owner
from tests.support.pdf import Printed, printed, squeezed

FACT = ("Ce dieu du ciel a une tête de faucon et protège le pharaon. " * 5)[:253]
#: Of a private-use plane and of Tangut, which no ordinary computer has a font for.
UNKNOWN = "\U00017000\U0010fff0"


@pytest.fixture
def owner(site):
    return Owner(site)


def families(owner, **changes):
    cards = owner.tables("familles")["cards"]
    for row, cells in changes.items():
        cards[int(row[1:])] |= cells
    return {"game": "familles", "name": "CE2", "tables": {"cards": cards}}


def test_saving_names_every_text_that_would_not_print(owner):
    body = families(
        owner,
        r2={"fact": FACT},
        r40={"fact": FACT},
        r41={"fact": f"Voici {UNKNOWN}."},
        r50={"fact": FACT[:180] + " 🍓"},
    )
    refused = owner.request("POST", "/editions", json=body)
    assert (refused.status, refused.body["error"]) == (400, "edition_unprintable")
    problems = refused.body["problems"]
    assert [(p["table"], p["index"], p["field"]) for p in problems] == [
        ("cards", index, "fact") for index in (2, 40, 41)
    ]
    assert "n° 3" in problems[0]["text"].replace("\xa0", " ")
    assert all(letter in problems[2]["text"] for letter in UNKNOWN)
    assert owner.request("GET", "/editions").body == {"editions": []}
    checked = owner.request("POST", "/drafts/familles/check", json={"tables": body["tables"]})
    assert (checked.body["problems"], checked.body["misprints"]) == ([], problems)


def test_the_longest_text_that_saves_prints_whole(owner):
    def saving(length):
        body = families(owner, r0={"fact": FACT[:length]})
        return owner.request("POST", "/editions", json=body)

    length, saved = next((n, a) for n in range(253, 150, -8) if (a := saving(n)).status == 201)
    assert length < 253
    pdf = owner.site.browser().get(
        f"/api/v1/print/familles.pdf?cards=1&edition={saved.body['id']}",
        headers={"Authorization": f"Bearer {owner.key}"},
    )
    assert squeezed(FACT[:length]) in Printed(pdf.data).text


def test_an_edition_for_screens_alone_is_saved_and_the_shop_says_what_will_not_print(owner):
    body = families(owner, r2={"fact": FACT}, r8={"fact": FACT}) | {"screen_only": True}
    edition = owner.request("POST", "/editions", json=body).body["id"]
    assert owner.tables(edition)["cards"][2]["fact"] == FACT
    (message,) = owner.request("GET", f"/print/familles/misprints?edition={edition}").body["errors"]
    assert "n°3,lacarten°9" in squeezed(message)


def test_a_computer_that_cannot_print_still_saves(owner, monkeypatch):
    def without_pango(*_):
        raise OutOfOrder("print_pango_linux")

    monkeypatch.setattr(proofreading, "proofread", without_pango)
    body = families(owner, r7={"fact": FACT + "!"})
    assert owner.request("POST", "/editions", json=body).status == 201


def test_the_card_in_hand_shows_its_overflow_and_says_so(owner):
    tables = families(owner, r2={"fact": FACT + UNKNOWN})["tables"]
    body = {"tables": tables, "card": ["cards", 2]}
    checked = owner.request("POST", "/drafts/familles/check", json=body).body
    assert checked["card"]
    assert "trop long" in checked["unprintable"]
    assert UNKNOWN[0] in checked["unprintable"]


@pytest.mark.parametrize("word", ["HOMME", "COMMANDEMENT", "WAGON-COMMANDEMENT"])
def test_the_longest_questions_taken_on_trust_do_fit(word):
    def faces(words, count, wrong=()):
        text = " ".join([word] * words)
        questions = tuple(Question(n, text, word, wrong) for n in range(9000, 9000 + count))
        edition = replace(LAYOUTS["monovide"].ours(), questions=questions)
        return [f for f in BOXES["monovide"].faces(edition) if f.roomy]

    choices = tuple(f"{word} {word} {n}" for n in range(3))
    longest = {}
    for words in range(1, 80):
        for count, wrong in ((1, ()), (1, choices), (13, ())):
            longest |= {(f.macro, count, wrong): f for f in faces(words, count, wrong)}
    assert len(longest) == 6
    tight = [replace(face, roomy=False) for face in longest.values()]
    assert not any(proofread(tight, Renderer("monovide", Options())).values())


def test_greek_marked_latin_and_emoji_print_on_a_computer_with_no_fonts(tmp_path):
    texts = ["Ὠκεανός, μῆνιν ἄειδε ᾠδῇ ϛ", "Rōmă ā̆ Ȳ ȳ̆ ǣ ḥ ʿ", "[ʃəval] H₂O → ⅓ ✓ 🎉", "שלום"]
    (tmp_path / "q.csv").write_text(
        "Question;Réponse\n" + "".join(f"{text};oui\n" for text in texts), "utf-8"
    )
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    command = "print monovide --part questions --sides fronts --edition q.csv -o q.pdf"
    result = subprocess.run(
        [sys.executable, "-m", "tablee_server", *command.split()],
        cwd=tmp_path,
        env=os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    assert "No font can print \u2068ו ל ם ש (U+05D5…)\u2069: see question 4," in result.stderr
    assert squeezed(texts[0]) in Printed((tmp_path / "q.pdf").read_bytes()).text


def test_an_emoji_prints_as_its_picture():
    def ink(text):
        edition = replace(LAYOUTS["monovide"].ours(), questions=(Question(1, text, "oui"),))
        (page,) = printed("monovide", edition, parts=("questions",), sides="fronts").pages
        return {colour for _, colour in page.picture(6).getcolors(1 << 24)}

    assert (0x92, 0xD3, 0xF5) in ink("💧") - ink("eau")
