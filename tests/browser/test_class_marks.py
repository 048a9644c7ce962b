"""A teacher's list, register, sheets and report, through the pages."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import PHONE, look, settled, tap
from tests.support.classes import ApiClass, days_ago, numbered, play_on

SCHOOL_LAPTOP = {"width": 1366, "height": 768}
GIVEN = ("Léa", "Sam", "Inès", "Hugo", "Noé", "Zoé", "Omar", "Jade", "Paul", "Lina", "Ewa", "Elif")


def teacher_at(devices, path):
    page = devices.laptop()
    page.set_viewport_size(SCHOOL_LAPTOP)
    page.goto(page.url.rstrip("/") + path)
    return page


def open_class(devices, names, path="", **fields):
    room = ApiClass(Api(devices.server.call), devices.server.key, names, **fields)
    return room, teacher_at(devices, f"/classes/{room.id}{path}")


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def save(page):
    tap(page, "Enregistrer")
    page.wait_for_url("**/report")


def shown(page):
    """The report's figures, by pupil and by column."""
    titles = page.locator("#pupils thead th").all_inner_texts()
    rows = (row.split("\t") for row in page.locator("#pupils tbody tr").all_inner_texts())
    return {row[0].strip(): dict(zip(titles, row, strict=True)) for row in rows}


def sim(room, table):
    return [pupil["name"] for pupil in room.view["pupils"] if pupil["table"] == table]


def play_table_1(room, absent=None):
    """Plays its game to the end, and counts it straight from the events."""
    names, table, count = sim(room, 1), room.table(1), Counter()
    assert play_on(table, room.devices[1])["status"] == "finished"
    for event in map(json.loads, table.get("/record", room.key).content.splitlines()[1:]):
        if event["type"] == "monovide.answered":
            count[names[event["data"]["seat"]], "Questions"] += 1
            count[names[event["data"]["seat"]], "Justes"] += event["data"]["correct"]
        elif event["type"] == "game.ended":
            count.update((names[seat], "Victoires") for seat in event["data"]["winners"])
    count.update((name, "Parties") for name in names if name != absent)
    return count


def copy_sheet(page, players, marks, winner):
    """Fills in the open sheet and saves it. Returns what it should add to the report."""
    count = Counter([(winner, "Victoires"), *((name, "Parties") for name in players)])
    for name, (right, missed) in marks.items():
        page.get_by_label(f"{name} · Questions réussies").fill(right)
        page.get_by_label(f"{name} · Questions manquées").fill(missed)
        count[name, "Questions"] += len(f"{right} {missed}".split())
        count[name, "Justes"] += len(right.split())
    page.get_by_label(f"{winner} · A gagné").check()
    look(page, "class-sheet")
    save(page)
    return count


@pytest.mark.slow
def test_two_lessons_with_a_reshuffle_a_paper_table_and_a_corrected_sheet(devices):
    room, teacher = open_class(devices, "\n".join(GIVEN), options={"rounds": 2})
    room.equip(1)
    tap(teacher, "Absents")
    for name in ("Sam", "Elif"):
        tap(teacher, name, "#register")
    tap(teacher, "Fermer", "#register")
    tap(teacher, "Lancer les parties")
    expect(teacher.locator(".class-table.playing")).to_have_count(1)
    count, on_paper = play_table_1(room, absent="Sam"), sim(room, 2)[:-1]

    # The second lesson begins before the first one's sheet has been copied in.
    tap(teacher, "Nouvelles parties")
    tap(teacher, "Absents")
    for name in ("Sam", "Elif"):
        tap(teacher, name, "#register")
    expect(teacher.locator("#register [aria-pressed=true]")).to_have_count(0)
    tap(teacher, "Fermer", "#register")
    follow(teacher, "Préparer")
    # One draw in 924 changes nothing.
    for _ in range(5):
        tap(teacher, "Tirer au sort")
        settled(teacher)
        if sim(room, 2) != list(GIVEN[6:]):
            break
    follow(teacher, "En direct")
    tap(teacher, "Lancer les parties")
    expect(teacher.locator(".class-table.playing")).to_have_count(1)
    count += play_table_1(room)

    follow(teacher, "Bilan")
    follow(teacher, "Table 2")
    look(teacher, "class-groups")
    follow(teacher, f"{', '.join(on_paper)} Monovide")
    expect(teacher.get_by_label("Elif · A joué")).not_to_be_checked()
    marks = {"Omar": ("1 2", "3"), "Jade": ("", "3 4"), "Ewa": ("x", "")}
    count += copy_sheet(teacher, on_paper, marks, "Omar")
    follow(teacher, "Table 2")
    follow(teacher, "Le groupe actuel")
    second = sim(room, 2)
    count += copy_sheet(teacher, second, {second[0]: ("5", "6 7"), second[5]: ("8", "")}, second[1])

    with teacher.expect_navigation():
        teacher.locator("#entered-1").get_by_role("link").click()
    expect(teacher.get_by_label("Jade · Questions manquées")).to_have_value("3 4")
    teacher.get_by_label("Date").fill(days_ago(7))
    teacher.get_by_label("Jade · Questions manquées").fill("3")
    teacher.get_by_label("Jade · Questions réussies").fill("4")
    teacher.get_by_label("Ewa · Questions réussies").fill("")
    teacher.get_by_label("Ajouter un élève").select_option(label="Sam")
    teacher.keyboard.type("9")
    save(teacher)
    count.update([("Jade", "Justes"), ("Sam", "Questions"), ("Sam", "Justes"), ("Sam", "Parties")])
    count.subtract([("Ewa", "Questions"), ("Ewa", "Justes")])
    totals = teacher.locator("#totals").inner_text()
    tap(teacher, "Effacer", "#entered-2")
    expect(teacher.locator("#totals")).not_to_have_text(totals)
    look(teacher, "class-sheet-dropped")
    tap(teacher, "Rétablir", "#entered-2")
    expect(teacher.locator("#totals")).to_have_text(totals)

    columns, report = ("Questions", "Justes", "Parties", "Victoires"), shown(teacher)
    figures = {
        (name, column): int(row[column].replace("–", "0"))
        for name, row in report.items()
        for column in columns
    }
    assert figures == {(name, column): count[name, column] for name in GIVEN for column in columns}
    assert totals.endswith("en 2 séances")


def test_a_sheet_of_families_opens_as_it_was_saved_and_its_winner_follows_its_marks(devices):
    room, teacher = open_class(devices, "\n".join(GIVEN[:6]), "/report", game="familles")
    follow(teacher, "Table 1")
    for name, laid in zip(GIVEN, "321100", strict=False):
        teacher.get_by_label(f"{name} · Familles").fill(laid)
    save(teacher)
    follow(teacher, "Table 1")
    follow(teacher, "Corriger la première")
    teacher.get_by_label("Noé · Familles").fill("1")
    save(teacher)
    expect(teacher.locator("#totals")).to_have_text("8 familles posées")
    assert room.column("wins") == [1, 0, 0, 0, 0, 0]

    follow(teacher, "Corriger")
    teacher.set_viewport_size(PHONE)
    teacher.get_by_label("Zoé · Familles").fill("3")
    expect(teacher.locator("#tie")).to_be_visible()
    look(teacher, "class-sheet-phone", whole=True)
    teacher.get_by_label("Léa · A gagné").uncheck()
    tap(teacher, "Enregistrer")
    expect(teacher.locator("#sheet .problem")).to_contain_text("Cela fait 11 familles")
    teacher.get_by_label("Sam · Familles").fill("")
    save(teacher)
    assert (room.column("families"), room.column("wins")[::5]) == ([3, 0, 1, 1, 1, 3], [0, 1])


def test_the_teacher_amends_how_a_list_was_read(devices):
    teacher = teacher_at(devices, "/classes")
    pasted = "6e A\nMme Durand\nLes Hirondelles\nMARTIN Léa\nSAM Benali\nROY Inès\nCLASSE Zoé\n"
    names = teacher.get_by_label("Collez la liste")
    names.fill(pasted)
    expect(teacher.locator(".doubtful bdi")).to_have_text(
        ["Mme Durand", "Les Hirondelles", "CLASSE Zoé"]
    )
    look(teacher, "class-list", whole=True)
    teacher.get_by_role("checkbox", name="Les Hirondelles").uncheck()
    teacher.get_by_role("checkbox", name="CLASSE Zoé").check()
    tap(teacher, "Inverser prénom et nom · SAM Benali")
    names.fill(f"{pasted}PAGE Hugo")
    tap(teacher, "Former les tables")
    seated = ["Léa MARTIN", "SAM Benali", "Inès ROY", "Zoé CLASSE", "Hugo PAGE"]
    expect(teacher.locator(".groups bdi")).to_have_text(seated)

    tap(teacher, "Ajouter des élèves")
    teacher.get_by_label("Un nom par ligne").fill("Le Bihan Erwan\nRoux Jade\n2 élèves")
    tap(teacher, "Tout inverser")
    teacher.set_viewport_size(PHONE)
    look(teacher, "class-enrol")
    teacher.locator("#enrolling").get_by_role("button", name="Ajouter").click()
    expect(teacher.locator(".groups bdi")).to_have_text([*seated, "Erwan Le Bihan", "Jade Roux"])
    tap(teacher, "Ajouter des élèves")
    expect(teacher.locator("#reading")).to_be_hidden()


def test_quick_taps_in_the_register_all_count_and_a_double_tap_counts_once(devices):
    room, teacher = open_class(devices, "\n".join(GIVEN))
    held = []
    teacher.route("**/commands", lambda route: held.append(route))
    tap(teacher, "Absents")
    for name in GIVEN[:4]:
        tap(teacher, name, "#register")
    teacher.locator("#register").get_by_role("button", name="Elif").dblclick()
    teacher.unroute("**/commands")
    expect(teacher.locator("#register [aria-pressed=true]")).to_have_text([*GIVEN[:4], "Elif"])
    settled(teacher)
    assert [p["name"] for p in room.view["pupils"] if p["absent"]] == [*GIVEN[:4], "Elif"]


def test_an_open_form_stays_as_it_is_when_the_page_catches_up(devices):
    room, teacher = open_class(devices, "\n".join(GIVEN), "/setup")
    held = []
    teacher.route("**/setup", lambda route: held.append(route))
    teacher.get_by_label("Nom de la classe").fill("Sixième")
    with teacher.expect_request("**/setup"):
        tap(teacher, "Tirer au sort")
    teacher.locator("#pupil-1").click()
    teacher.locator("#sheet-1").get_by_label("Nom", exact=True).fill("Roy")
    room.do("remove", pupil=0)
    room.do("rename_pupil", pupil=1, given="Samuel", family="Other")
    room.do("rename", name="Other")
    held[0].continue_()
    expect(teacher.locator("#pupil-0")).to_have_count(0)
    teacher.unroute("**/setup")
    tap(teacher, "Enregistrer", "#sheet-1")
    expect(teacher.locator("#pupil-1")).to_have_text("Sam Roy")
    expect(teacher.get_by_label("Nom de la classe")).to_have_value("Sixième")


@pytest.mark.slow
def test_the_codes_stay_up_and_resuming_waits_until_the_tablets_are_back(devices):
    room, teacher = open_class(devices, numbered(28))
    room.equip(1, 2)
    room.do("start")
    room.do("pause")
    links = [teacher.url.split("/classes")[0] + f"/t/{table}" for table in room.each("table")]
    expect(teacher.locator("#awaited")).to_have_text("On attend 2 tables")
    expect(teacher.locator("#orders .gold")).to_have_count(0)
    look(teacher, "class-awaited")
    bar = teacher.locator("#orders").bounding_box()["y"]
    assert all(code.bounding_box()["y"] + 40 < bar for code in teacher.locator(".code").all())
    devices.holding(room.devices[1], links[0])
    expect(teacher.locator("#awaited")).to_have_text("On attend 1 table")
    tap(teacher, "Tout reprendre")
    expect(teacher.locator(".class-table.playing")).to_have_count(2)
    expect(teacher.locator("#table-1 .qr")).to_have_count(0)
    expect(teacher.locator("#table-2 .qr")).to_be_visible()
    look(teacher, "class-resumed-early")
    devices.holding(room.devices[2], links[1])
    tap(teacher, "Tout mettre en pause")
    expect(teacher.locator("#orders .gold")).to_have_text("Tout reprendre")


def test_a_school_laptop_shows_the_wins_and_the_latest_day_of_a_long_term(devices):
    names = f"DE LA ROCHEFOUCAULD-MONTBEL Marie-Charlotte-Éléonore\n{numbered(27)}"
    room, teacher = open_class(devices, names, "/report")
    for week in range(12):
        marks = {"right": {"0": f"{week + 1} 30"}, "missed": {"1": str(week + 40)}, "winners": [0]}
        room.do("tally", table=1, day=days_ago(7 * week), **marks)
    room.do("tally", table=2, day=days_ago(1), families={"6": "4"})
    teacher.reload()
    look(teacher, "class-report-term")
    frame = teacher.locator("#pupils .scrolling").bounding_box()
    latest = teacher.locator("#pupils th.day").first
    assert latest.inner_text().split()[0] == str(int(days_ago(0)[-2:]))
    for heading in (latest, teacher.get_by_role("columnheader", name="Victoires")):
        box = heading.bounding_box()
        assert box["x"] + box["width"] <= frame["x"] + frame["width"]
