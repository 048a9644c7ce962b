"""Saved editions: whose they are, and what they and their games owe each other."""

import io
import json
from base64 import b64encode

import pytest

from tablee_printables.editions.writing import grids_of
from tablee_printables.spreadsheets import limits
from tablee_server.editor.drafts import EditionDraft
from tablee_server.editor.previews import check
from tablee_server.registry import BOXES, LAYOUTS
from tests.support.editions import edition_of, photo, questions_csv, zipped
from tests.support.owner import QUESTION, Owner
from tests.support.pdf import Printed, squeezed
from tests.support.records import AtOnce, owner_of
from tests.support.site import sql

BOARD = [{"name": "Départ"}, *({"name": f"<i>Ville</i> {n}"} for n in range(1, 32))]


@pytest.fixture
def owner(site):
    return Owner(site)


def test_every_route_of_the_editor_is_the_owners_alone(owner, site):
    edition = owner.save()
    table = site.api.open("monovide", start=False)
    values = {"edition_id": edition, "game": "monovide", "table_id": table.id}
    values |= {"suffix": "zip", "purpose": "copy"}
    rules = [
        rule for rule in site.app.url_map.iter_rules() if rule.endpoint.startswith("editions.")
    ]
    assert len(rules) > 12
    for rule in rules:
        path = rule.build({name: values[name] for name in rule.arguments})[1]
        (method,) = rule.methods - {"HEAD", "OPTIONS"}
        for token in (None, table.host, table.tokens[0]):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            answer = site.browser().open(path, method=method, headers=headers, json={})
            assert answer.status_code == 403, path
    assert owner.tables(edition)["questions"] == [QUESTION | {"number": "1"}]


def test_a_guest_can_neither_play_print_nor_see_the_owners_edition(owner, site):
    edition = owner.save()
    for wanted in (edition, "no-such-id"):
        opened = site.api.request("POST", "/tables", json={"game": "monovide", "edition": wanted})
        assert opened.refusal == (403, "owner_only")
        for path in ("/print/monovide", "/api/v1/print/monovide.pdf"):
            assert site.browser().get(f"{path}?edition={wanted}").status_code == 403
    assert "5e B" not in site.browser().get("/print/monovide").text
    assert "5e B" in owner_of(site).get("/print/monovide").text

    table = owner.open("monovide", edition)
    table.do(owner.key, "end")
    assert "secret" not in table.get("", table.tokens[0]).content.decode()
    assert table.get("/record", table.tokens[0]).status == 403
    assert b"Icare le secret" in table.get("/record", owner.key).content


def test_changing_or_deleting_an_edition_never_alters_a_game_begun_with_it(owner, site):
    edition = owner.save()
    begun, waiting = owner.open("monovide", edition), owner.open("monovide", edition, start=False)
    late = owner.open("monovide", edition, start=False)
    view, pinned = begun.view(), owner.pinned(begun)

    assert owner.revise(edition, questions=[{"question": "Où ?", "answer": "Là"}]).status == 200
    waiting.do(owner.key, "start")
    assert [question.answer for question in owner.pinned(waiting).questions] == ["Là"]
    assert owner.request("DELETE", f"/editions/{edition}").status == 200
    assert owner.request("GET", f"/editions/{edition}").refusal == (404, "unknown_edition")

    site.restart()
    assert (begun.view(), owner.pinned(begun)) == (view, pinned)
    assert pinned.questions[0].answer == "Icare le secret"
    assert begun.post("/edition", owner.key, edition=None).refusal == (409, "edition_pinned")
    late.do(owner.key, "start")
    assert len(owner.pinned(late).questions) > 20


def test_a_damaged_table_does_not_keep_its_edition_from_being_deleted(owner, site):
    edition = owner.save()
    damaged, waiting = (owner.open("monovide", edition, start=False) for _ in range(2))
    sql(site, "UPDATE stored_events SET state = x'00' WHERE originator_id = ?", damaged.id)
    site.restart()
    assert owner.request("DELETE", f"/editions/{edition}").status == 200
    assert not site.space.editions.was_given(waiting.id)


def test_a_game_keeps_its_pictures_when_its_edition_is_long_gone(owner, site):
    codes = [
        owner.request("POST", "/pictures", data={"file": (io.BytesIO(photo(colour=c)), "a.jpg")})
        .body["picture"] for c in ("red", "blue")
    ]  # fmt: skip
    edition = owner.save(fortuna=[{"text": "Zut", "effect": "nothing", "picture": codes[0]}])
    table = owner.open("monovide", edition)
    site.database.execute("UPDATE pictures SET added = '2000-01-01'")
    owner.request("DELETE", f"/editions/{edition}")
    assert [site.browser().get(f"/pictures/{code}").status_code for code in codes] == [200, 404]
    table.do(owner.key, "end")
    assert b64encode(site.space.pictures.get(codes[0])) in table.get("/record", owner.key).content


def test_the_lobby_chooses_among_the_editions_of_its_own_game(owner):
    mine, other = owner.save(), owner.save("rummy", steps=[{"sets": "3"}])
    table = owner.open("monovide", None, start=False)
    assert table.post("/edition", owner.key, edition=other).refusal == (404, "unknown_edition")
    assert table.post("/edition", owner.key, edition=mine).status == 200
    table.do(owner.key, "start")
    assert len(owner.pinned(table).questions) == 1


def test_a_price_asked_at_the_first_landing_is_remembered_unless_undone(owner):
    edition = owner.save("al-masjid", squares=BOARD)
    table, meanwhile = owner.open("al-masjid", edition), owner.open("al-masjid", edition)
    player = table.tokens[table.view()["turn"]]
    table.do(player, "roll", dice=[3, 4])

    def seventh():
        return {key: owner.tables(edition)["deeds"][6].get(key) for key in ("price", "donation")}

    table.do(player, "quote", price=990, rent=1)
    table.do(owner.key, "undo")
    assert seventh() == {"price": None, "donation": None}
    table.do(player, "quote", price=140, rent=20)
    assert seventh() == {"price": "140", "donation": "20"}
    assert owner.pinned(owner.open("al-masjid", edition)).deed_at[7].price == 140
    assert owner.pinned(meanwhile).deed_at[7].price is None


def test_a_faulty_or_stale_save_changes_nothing(owner):
    edition, before = (
        owner.save(),
        owner.tables("monovide") | {"questions": [QUESTION | {"number": "1"}]},
    )
    faulty = owner.revise(edition, questions=[{"question": "Qui ?"}, {"answer": "Io", "book": "0"}])
    assert faulty.refusal == (400, "edition_faulty")
    assert [(one["index"], one["field"]) for one in faulty.body["problems"]] == [
        (0, "answer"), (1, "book"), (1, "question"),
    ]  # fmt: skip
    assert owner.revise(edition, revision=1, name="5e C").body["revision"] == 2
    assert owner.revise(edition, revision=1, questions=[]).refusal == (409, "edition_changed")
    owner.save(name="6e A")
    assert owner.revise(edition, name="6E a").refusal == (409, "edition_name_taken")
    assert owner.revise(edition, name=" ").refusal == (400, "edition_unnamed")
    assert owner.revise("monovide").refusal == (404, "unknown_edition")
    assert owner.tables(edition) == before


@pytest.mark.parametrize(
    ("game", "tables", "refusal"),
    [
        ("chess", {}, (400, "unknown_game")),
        ("rummy", [], (400, "field_invalid")),
        ("rummy", {"steps": [{"sets": 3}]}, (400, "field_invalid")),
        ("rummy", {"cards": []}, (400, "field_unknown")),
        ("rummy", {"steps": [{"colour": "red"}]}, (400, "field_unknown")),
        ("rummy", {"steps": [{}] * (limits.ROWS + 1)}, (400, "too_many_rows")),
        ("rummy", {"steps": [{"sets": " " * limits.TEXT}]}, (413, "upload_too_large")),
    ],
)
def test_tables_that_no_editor_would_send_are_refused(owner, game, tables, refusal):
    body = {"game": game, "name": "A", "tables": tables}
    assert owner.request("POST", "/editions", json=body).refusal == refusal


def test_an_upload_that_says_it_is_too_large_is_not_read(owner, site):
    length = {"CONTENT_LENGTH": str(2 * limits.UPLOAD)}
    answer = owner_of(site).post(
        "/api/v1/drafts/rummy/read", data={"file": (io.BytesIO(b""), "a")}, environ_overrides=length
    )
    assert (answer.status_code, answer.json["error"]) == (413, "upload_too_large")


def test_a_file_with_a_faulty_cell_reaches_the_editor_and_an_unreadable_one_does_not(owner):
    report = owner.read("monovide", "Question;Réponse\nQui ?;Io\nOù ?;\n".encode()).body
    assert report["tables"]["questions"][1] == {"question": "Où ?"}
    assert [(one["index"], one["field"]) for one in report["problems"]] == [(1, "answer")]
    too_many = questions_csv(limits.ROWS + 1)
    for text in ("Question;Réponse\n", "Question;Réponse\nQui;donc ?;Io\n", too_many):
        report = owner.read("monovide", text.encode()).body
        assert (len(report["problems"]), report.get("tables")) == (1, None)


def test_a_new_family_is_added_to_the_others_from_a_file(owner):
    ours = owner.tables("familles")
    rows = "".join(f"{n};Cousins;Cousin {n};Léa\n" for n in range(1, 7))
    file = f"N°;Famille;Nom;Élève\n{rows}".encode()
    report = owner.read("familles", file, draft=ours, mode="add").body
    assert (report["problems"], report["first"]) == ([], ["cards", len(ours["cards"])])
    assert any("Élève" in note for note in report["notes"])
    cards = owner.tables(owner.save("familles", **report["tables"]))["cards"]
    assert (cards[:-6], cards[-1]["name"]) == (ours["cards"], "Cousin 6")
    assert cards[-1]["number"] == str(len(cards))

    faulty = owner.read("familles", b"Famille;Nom\nCousins;#REF!", draft=ours, mode="add").body
    assert [problem["index"] for problem in faulty["problems"]] == [len(ours["cards"])]


def test_a_download_gives_back_the_edition_with_its_pictures(owner):
    files = {"fortuna.csv": "Texte;Effet;Image\nZut;rien;chat.jpg", "chat.jpg": photo()}
    tables = owner.read("monovide", zipped(files), "mine.zip").body["tables"]
    edition = owner.save(name='5e "B"; œ/..', **tables)
    answer = owner_of(owner.site).get(f"/api/v1/editions/{edition}.zip")
    assert "filename*=UTF-8''monovide-5e-B-%C5%93.zip" in answer.headers["Content-Disposition"]
    assert edition_of("monovide", answer.data) == owner.pinned(owner.open("monovide", edition))


def test_an_editions_text_stays_text_in_pages_and_in_print(owner, site):
    edition = owner.save("al-masjid", name="</script><i>", squares=BOARD)
    table, browser = owner.open("al-masjid", edition), owner_of(site)
    lobby = owner.open("al-masjid", edition, start=False)
    paths = (
        "/editions",
        f"/editions/{edition}",
        f"/t/{table.id}",
        f"/t/{lobby.id}",
        "/print/al-masjid",
    )
    for path in paths:
        html = browser.get(path).text
        assert ("&lt;i&gt;" in html, "<i>Ville" in html, "</script><i>" in html) == (
            True,
            False,
            False,
        )
    site.space.jobs["print"] = AtOnce()
    query = f"edition={edition}&part=deeds&cards=1&sides=fronts"
    (page,) = Printed(browser.get(f"/api/v1/print/al-masjid.pdf?{query}").data).pages
    assert squeezed("<i>Ville</i> 1") in page.cards[0].text


@pytest.mark.parametrize("game", BOXES)
def test_each_row_has_its_own_card_or_square_to_preview(game):
    layout = LAYOUTS[game]
    draft = EditionDraft(game, json.dumps(grids_of(layout, layout.ours())).encode(), set(), "fr")
    for table in layout.tables:
        first, second = (check(draft, (table.key, row))[1] for row in (1, 2))
        assert None not in (first, second), table.key
        assert first != second, table.key


def test_the_trial_says_whether_games_end(owner):
    def tried(**tables):
        return owner.request("POST", "/drafts/rummy/trial", json={"tables": tables})

    answer = tried(steps=[{"sets": "3"}]).body
    assert len(answer["minutes"]) == answer["games"] == 5
    assert f"{answer['minutes'][2]} minute" in answer["message"].replace("\u00a0", " ")
    assert tried(steps=[{"sets": "2"}]).refusal == (400, "edition_faulty")
