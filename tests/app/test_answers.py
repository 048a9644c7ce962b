"""Who may have a record, open a table or read a past game, while its questions are in use."""

import pytest

from tablee_projections.answers import MASK, questions_in
from tablee_server.registry import RULEBOOKS
from tablee_server.simulation.runner import demo
from tests.support.api import ApiTable
from tests.support.classes import ApiClass, numbered
from tests.support.pages import parts, text_of
from tests.support.records import owner_of, without_workers

QUESTION = RULEBOOKS["monovide"].edition().question[1]


@pytest.fixture
def key(site):
    return without_workers(site).space.credentials.owner_key


def finished(api):
    table = api.open("monovide", ("Léa", "Sam"), start=False, cards="real")
    table.do(table.host, "start", first=0)
    table.do(table.tokens[0], "roll", dice=[4, 4])
    table.do(table.tokens[0], "draw_question", card=QUESTION.number)
    table.do(table.host, "judge", correct=False)
    table.do(table.host, "end")
    return table


def edition(api, key, *questions):
    tables = api.request("GET", "/editions/monovide", key).body["tables"]
    tables["questions"] = [{"question": question, "answer": "Io"} for question in questions]
    body = {"game": "monovide", "name": "Sixième", "tables": tables}
    return api.request("POST", "/editions", key, json=body).body["id"]


def opening(api, token=None, game="monovide"):
    return api.request("POST", "/tables", token, json={"game": game})


def page(site, path, token):
    browser = site.browser()
    browser.set_cookie("tablee_device", token)
    return text_of(browser.get(path).text)


def test_a_family_gets_its_record_once_no_other_game_is_under_way(site, key):
    table = finished(site.api)
    site.api.open("monovide", start=False)
    assert table.get("/record").status == 200
    other = site.api.open("monovide")
    other.do(other.host, "pause")
    site.restart()
    refused = table.get("/record", table.host)
    assert refused.refusal == (403, "record_used_by_game")
    assert text_of(refused.body["message"]) in page(site, f"/t/{table.id}", table.host)
    assert table.get("/record", key).status == 200
    other.do(other.host, "end")
    assert table.get("/record").status == 200


def test_the_record_of_al_masjid_waits_for_the_end_but_not_for_the_owner(api, key):
    table = api.open("al-masjid")
    assert table.get("/record", table.tokens[0]).refusal == (403, "record_used_by_game")
    assert table.get("/record", key).status == 200
    table.do(table.host, "end")
    assert table.get("/record").status == 200


def test_a_family_keeps_the_answers_that_it_heard_until_it_plays_again(site):
    table, other = finished(site.api), site.api.open("monovide")
    history = f"/t/{table.id}/history"
    assert QUESTION.answer in page(site, history, table.tokens[0])
    assert table.view(table.host)["verdict"]["answer"] == QUESTION.answer
    assert table.view()["verdict"]["answer"] == MASK
    assert "Une autre partie est en cours" in page(site, history, other.host)
    again = ApiTable(site.api, table.post("/rematch", table.host).body["table"], table.host)
    again.do(again.host, "start")
    masked = page(site, history, table.tokens[0])
    assert (QUESTION.answer in masked, text_of(QUESTION.question) in masked) == (False, True)


def test_while_a_class_has_the_questions_a_guest_gets_no_game_with_them(site, key):
    api = site.api
    old, bank, lobby = finished(api), api.open(), api.open("monovide", start=False)
    bank.do(bank.host, "end")
    room = ApiClass(api, key, numbered(3))
    for refused in (
        opening(api),
        bank.post("/rematch", bank.host, game="monovide"),
        old.post("/rematch", old.host),
        old.send(old.host, "undo"),
        lobby.send(lobby.host, "start"),
    ):
        assert refused.refusal == (403, "edition_used_by_class")
    assert old.get("/record", old.host).refusal == (403, "record_used_by_class")
    assert opening(api, game="al-masjid").status == 201
    lobby.do(key, "start")
    room.do("choose_game", game="familles")
    assert opening(api).status == 201


def test_a_class_keeps_the_questions_of_a_game_that_it_has_yet_to_finish(api, key):
    room = ApiClass(api, key, numbered(3))
    room.do("start")
    room.do("choose_game", game="familles")
    assert opening(api).refusal == (403, "edition_used_by_class")
    room.do("end")
    assert opening(api).status == 201


def asked(api, **options):
    table = api.open("monovide", ("Léa", "Sam"), start=False, cards="real", **options)
    table.do(table.host, "start", first=0)
    table.do(table.tokens[0], "roll", dice=[4, 4])
    table.do(table.tokens[0], "draw_question", card=QUESTION.number)
    return table


@pytest.mark.parametrize("answers", ["spoken", "choices"])
def test_a_guest_s_game_waits_for_the_owner_once_a_class_has_its_questions(site, key, answers):
    table, notice = asked(site.api, answers=answers), "Une classe a choisi ces questions"

    def shown():
        phones = (table.host, *table.tokens)
        return str([(page(site, f"/t/{table.id}", one), table.view(one)) for one in phones])

    table.do(table.host, "judge", correct=False)
    assert (QUESTION.answer in shown(), notice in shown()) == (True, False)
    ApiClass(site.api, key, numbered(2))
    assert (QUESTION.answer in shown(), notice in shown()) == (False, True)
    assert table.send(table.host, "undo").refusal == (403, "game_held_by_class")
    table.do(key, "undo")
    table.do(key, "draw_question", card=QUESTION.number)
    assert (QUESTION.answer in shown(), notice in shown()) == (False, True)
    assert table.send(table.host, "judge", correct=True).refusal == (403, "game_held_by_class")
    table.do(key, "pause")
    assert table.send(table.host, "resume").refusal == (403, "game_held_by_class")
    table.do(key, "resume")
    site.restart()
    table.do(table.host, "judge", correct=True)
    assert (QUESTION.answer in shown(), notice in shown()) == (True, False)


def test_a_guest_s_game_that_waits_can_end_or_go_on_when_the_class_lets_go(api, key):
    waiting, ended = asked(api), asked(api)
    room = ApiClass(api, key, numbered(3))
    waiting.do(waiting.host, "pause")
    ended.do(ended.host, "end")
    room.do("choose_game", game="familles")
    waiting.do(waiting.host, "resume")
    waiting.do(waiting.host, "judge", correct=False)
    assert waiting.view(waiting.host)["verdict"]["answer"] == QUESTION.answer


def lobby_of(site, token, game):
    phone = site.browser()
    phone.set_cookie("tablee_device", token)
    opened = phone.post("/api/v1/tables", json={"game": game})
    table = ApiTable(site.api, opened.json["table"], token)
    for name in ("Zoé", "Tom"):
        table.do(token, "add_seat", name=name)
    return table


@pytest.mark.parametrize("game", ["monovide", "al-masjid"])
def test_a_player_starts_no_second_game_with_the_same_questions_but_others_do(site, key, game):
    family = site.api.open(game, ("Léa", "Sam"))
    phone, refusal = family.tokens[1], (403, "edition_used_by_own_game")
    aside, allowed = lobby_of(site, phone, game), lobby_of(site, phone, game)
    assert aside.send(phone, "start").refusal == refusal
    assert site.api.open(game).view()["status"] == "playing"
    family.do(family.host, "end")
    aside.do(phone, "start")
    assert allowed.send(phone, "start").refusal == refusal  # It plays every seat of the other.
    allowed.do(key, "start")
    aside.do(phone, "end")
    assert aside.send(phone, "undo").refusal == refusal


def test_the_owner_still_opens_a_table_for_others_to_play_at(api, key):
    ApiClass(api, key, numbered(2))
    opened = opening(api, key).body
    table = ApiTable(api, opened["table"], opened["host_token"])
    for name in ("Léa", "Sam"):
        table.post("/seats", name=name)
    table.do(table.host, "start")
    assert table.view(table.host)["you"]["role"] == "host"


@pytest.mark.parametrize(
    ("questions", "status"),
    [(["Qui devient une génisse ?"], 201), (["Qui ?", f" {QUESTION.question.upper()}!"], 403)],
)
def test_a_teacher_s_edition_keeps_ours_only_if_they_share_a_question(api, key, questions, status):
    ApiClass(api, key, numbered(2), edition=edition(api, key, *questions))
    assert opening(api).status == status


def test_a_guest_who_may_open_no_table_gets_no_rematch(site):
    table = finished(site.api)
    site.space.directory.let_guests_open(False)
    assert table.post("/rematch", table.host).refusal == (403, "owner_only")


@pytest.mark.parametrize("game", ["monovide", "al-masjid"])
def test_a_demo_s_questions_are_in_no_deck(game):
    (started,) = (entry.event for entry in demo(game) if entry.event.type == f"{game}.started")
    own, ours = started.edition, RULEBOOKS[game].edition()
    assert questions_in(own)
    assert not questions_in(own) & questions_in(ours)
    cards = ours.questions if game == "monovide" else ours.foi
    asked = repr(own.questions if game == "monovide" else own.foi)
    assert [card.answer for card in cards if card.answer and card.answer in asked] == []


def test_a_class_s_tablet_is_led_back_to_its_table(site, key):
    room = ApiClass(site.api, key, numbered(2))
    room.equip(1)
    tablet, own = site.browser(), f"/t/{room.table(1).id}"
    tablet.set_cookie("tablee_device", room.devices[1])
    logo = r'class="logo" href="(.*?)"'
    assert parts(tablet.get(own).text, logo) == [own]
    assert parts(owner_of(site).get(own).text, logo) == ["/"]
    room.do("start")
    assert tablet.get("/").location == own
    room.do("end")
    room.do("again")
    home = tablet.get("/").text
    assert parts(home, r'id="class-table".*?href="(.*?)"') == [f"/t/{room.table(1).id}"]


def test_the_print_shop_says_why_a_guest_s_cards_come_without_answers(site, key):
    note, shop = "sans leurs réponses", "/print/al-masjid"
    assert note not in page(site, shop, "")
    table = site.api.open("al-masjid")
    assert [note in page(site, shop, token) for token in (table.host, key)] == [True, False]
