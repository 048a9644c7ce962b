"""Who may see and do what. Routes are taken from the application, so a new one is covered."""

import pytest

from tests.support.classes import asking, play_on
from tests.support.routes import requests_for

NAMES = "Ombeline\nWenceslas\nPhilomène\nThéodule"


@pytest.fixture
def room(make):
    room = make(NAMES, tables=2, name="Sixième Bleue")
    room.equip(1, 2)
    room.do("start")
    return room


def routes(site, argument, value):
    """Each method and path that takes this argument, with some value for any other."""
    for _, method, path in requests_for(site.app, {argument: [value]}):
        if value in path:
            yield method, path


def browser_of(site, token):
    browser = site.browser()
    if token:
        browser.set_cookie("tablee_device", token)
    return browser


def test_a_table_s_device_plays_every_seat_but_mends_nothing(room):
    table, device = room.table(1), room.devices[1]
    assert table.view(device)["you"]["plays"] == [0, 1]
    money = {"from": "bank", "to": "seat:0", "amount": 5, "reason": "-"}
    for command, fields in [
        ("correct_money", money),
        ("correct_pawn", {"seat": 0, "square": 3, "reason": "-"}),
        ("mark", {"seat": 0, "absent": True}),
        ("retire", {"seat": 0}),
        *((name, {}) for name in ("skip", "pause", "end")),
    ]:
        assert table.send(device, command, **fields).refusal == (403, "host_only")
    table.do(room.key, "correct_money", **money)


def test_a_table_s_device_takes_back_the_last_move_and_no_more(room):
    table, device = room.table(1), room.devices[1]
    start = table.view(device)["version"]
    for _ in range(2):
        table.do(device, "roll", dice=[4, 5])
    assert table.send(device, "undo", to=start).refusal == (403, "undo_not_yours")
    table.do(device, "undo")
    assert table.send(device, "undo").refusal == (403, "undo_not_yours")
    table.do(room.key, "undo", to=start)


def test_a_table_s_device_can_neither_act_nor_look_at_another_table(room):
    other, device = room.table(2), room.devices[1]
    assert other.send(device, "roll").refusal == (403, "class_private")
    assert other.get("", device).refusal == (403, "class_private")


def test_every_route_of_a_class_is_refused_to_all_but_the_owner(site, room):
    asked = [
        *routes(site, "class_id", room.id),
        *(("GET", "/classes"), ("GET", "/api/v1/classes")),
        *(("POST", "/api/v1/classes"), ("POST", "/api/v1/class-lists")),
    ]
    assert {("GET", f"/classes/{room.id}/report{end}") for end in ("", ".csv", ".pdf")} < {*asked}
    for token in (None, room.devices[1], site.api.open().host):
        browser = browser_of(site, token)
        assert {browser.open(path, method=method).status_code for method, path in asked} == {403}
        assert "Sixième" not in browser.get("/").text
    assert "Sixième" in browser_of(site, room.key).get("/").text


def test_no_route_of_a_class_s_table_gives_a_stranger_a_name(site, room):
    table = room.table(1)
    room.do("end")
    waiting = room.ask(1)["token"]
    for token in (None, waiting, room.devices[2]):
        browser = browser_of(site, token)
        for method, path in routes(site, "table_id", table.id):
            answer = browser.open(path, method=method)
            assert b"Ombeline" not in answer.data, path
            door = path.removeprefix(f"/t/{table.id}") in (
                "",
                "/screen",
                "/rules",
                "/live/play",
                "/live/board",
                "/live/screen",
            )
            assert answer.status_code == 200 if door else 400 <= answer.status_code < 404, path
    assert table.post("/requests", seat=0).refusal == (403, "class_private")


def test_a_table_s_device_cannot_look_back_or_take_the_record_away(site, room):
    table = room.table(1)
    play_on(table, room.devices[1], until=asking)
    room.do("end")
    device, owner = (browser_of(site, token) for token in (room.devices[1], room.key))
    page = device.get(f"/t/{table.id}").text
    assert "Ombeline" in page
    paths = [f"/t/{table.id}/{name}" for name in ("report", "report.csv", "history", "replay")]
    for path in [*paths, f"/api/v1/tables/{table.id}/record"]:
        assert (device.get(path).status_code, owner.get(path).status_code) == (403, 200)
        assert path not in page


def test_a_new_device_waits_for_the_teacher_and_then_puts_the_old_one_out(room):
    table, old, new = room.table(1), room.devices[1], room.ask(1)
    assert room.each("requests") == [[new["device"]], []]
    assert table.send(new["token"], "roll").status == 403
    room.do("admit", devices=[{"table": 1, "device": new["device"]}])
    assert room.each("requests") == [[], []]
    assert table.send(old, "roll").status == 403
    table.do(new["token"], "roll")
    room.do("admit", devices=[{"table": 2, "device": new["device"]}])
    assert room.each("devices") == [[], [new["device"]]]


def test_a_socket_gets_a_class_s_view_only_while_its_device_is_the_table_s(site, room):
    def connect(token):
        auth = {"table": room.table(1).id, "token": token}
        return site.app.extensions["socketio"].test_client(site.app, auth=auth)

    assert not connect(None).is_connected()
    assert not connect(room.ask(1)["token"]).is_connected()
    socket = connect(room.devices[1])
    assert socket.is_connected()
    room.equip(1)
    room.table(1).do(room.devices[1], "roll")
    assert not socket.is_connected()


def test_a_device_at_the_door_cannot_seat_itself_by_socket(site, make):
    room = make(NAMES)
    table, token = room.table(1), room.ask(1)["token"]
    auth = {"table": table.id, "token": token, "page": "play"}
    socket = site.app.extensions["socketio"].test_client(site.app, auth=auth)
    answer = socket.emit("command", {"id": "a", "type": "join", "name": "Moi"}, callback=True)
    assert answer.get("error") == "class_private"
    assert table.view(room.key)["seats"] == []


def test_deleting_a_class_takes_every_name_off_the_disk_and_spares_the_rest(site, room, make):
    other, family = make("Ada\nBob"), site.api.open()
    room.do("end")
    room.do("again")
    room.do("start", table=1)
    room.do("remove", pupil=3)
    site.space.catalogue.listings()
    code = room.each("code")[0]

    def on_disk():
        stored = b"".join(path.read_bytes() for path in site.data.iterdir() if path.is_file())
        return [name for name in (*NAMES.split(), "Sixième", code) if name.encode() in stored]

    assert len(on_disk()) == 5
    assert site.api.request("DELETE", f"/classes/{room.id}", room.key).status == 200
    assert on_disk() == []
    assert set(site.space.catalogue.listings()) == {family.id, other.table(1).id}
    assert room.get("/report")[0] == site.browser().get(f"/join?code={code}").status_code == 404
