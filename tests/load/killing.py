"""Players and a teacher who keep sending, and sending again, while their server is killed."""

import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random

import requests

from tablee_events.record import read_record
from tablee_server.records.verify import sound_table
from tests.support.api import Api, ApiTable
from tests.support.classes import ApiClass, numbered

MOST_MOVES = 1_000_000
MOST_TRIES = 3000


class Sender:
    def __init__(self):
        #: What each command was acknowledged with, by its id.
        self.acknowledged = {}
        self.sent_again = 0

    def play(self, enough):
        for number in range(MOST_MOVES):
            if enough.is_set():
                return
            self.move(number)

    def insist(self, send):
        for tries in range(MOST_TRIES):
            with suppress(requests.RequestException):
                answer = send()
                assert answer.status == 200, answer.body
                self.sent_again += bool(tries)
                return answer.body
            time.sleep(0.1)
        raise AssertionError("the server never came back")


class Payer(Sender):
    def __init__(self, table, seat):
        super().__init__()
        self.table, self.seat = table, seat

    def move(self, number):
        name, token = f"{self.seat}-{number}", self.table.tokens[self.seat]
        pay = partial(self.table.pay, token, f"seat:{self.seat}", "everyone", 1, id=name)
        self.acknowledged[name] = self.insist(pay)["version"]


class Teacher(Sender):
    """Runs lesson after lesson. Each command must leave all the tables as it says."""

    LESSON = (
        ("start", "playing"),
        *(("pause", "paused"), ("resume", "playing")) * 3,
        ("end", "finished"),
        ("again", "lobby"),
    )

    def __init__(self, api, key):
        super().__init__()
        self.room = ApiClass(api, key, numbered(16), game="familles", tables=4)
        self.finished = []

    def move(self, number):
        command, status = self.LESSON[number % len(self.LESSON)]
        tables = self.insist(partial(self.room.send, command, id=str(number)))["tables"]
        assert [table["status"] for table in tables] == [status] * 4, (number, command)
        self.acknowledged[number] = command
        if command == "end":
            self.finished += [table["table"] for table in tables]

    def check(self):
        once = [command for command, _ in self.LESSON[:-1]]
        for table_id in self.finished:
            record = ApiTable(self.room.api, table_id, None).get("/record", self.room.key).content
            sound_table(read_record(record))
            causes = [json.loads(line).get("cause") for line in record.splitlines()[1:]]
            commands = [cause["command"]["type"] for cause in causes if cause]
            assert [command for command in commands if command in once] == once
        assert len(set(self.finished)) == 4 * list(self.acknowledged.values()).count("end")


def survive(server, kills, tables=4, seed=1):
    """Each move is two events, so a move stored by halves would show."""
    rng, enough, api = Random(seed), threading.Event(), Api(server.call)
    opened = [api.open(starting_cash=10 * MOST_MOVES) for _ in range(tables)]
    payers = [Payer(table, seat) for table in opened for seat in (0, 1)]
    teacher = Teacher(api, server.key)
    senders = [*payers, teacher]
    with ThreadPoolExecutor(len(senders)) as pool:
        games = [pool.submit(sender.play, enough) for sender in senders]
        try:
            for _ in range(kills):
                time.sleep(rng.uniform(0.15, 0.7))
                server.kill()
                server.start()
        finally:
            enough.set()
        for game in games:
            game.result()
    for table in opened:
        check(table, {n: v for p in payers if p.table is table for n, v in p.acknowledged.items()})
    teacher.check()
    return Counter(
        moves=sum(len(payer.acknowledged) for payer in payers),
        moves_again=sum(payer.sent_again for payer in payers),
        class_commands=len(teacher.acknowledged),
        class_commands_again=teacher.sent_again,
    )


def check(table, acknowledged):
    record = table.get("/record").content
    sound_table(read_record(record))
    payments = [
        (line["cause"]["command"]["id"], line["version"] + 1)
        for line in map(json.loads, record.splitlines()[1:])
        if line.get("cause", {}).get("command", {}).get("type") == "pay"
    ]
    assert Counter(payments) == Counter(acknowledged.items())
    paid = Counter(int(name.partition("-")[0]) for name in acknowledged)
    assert table.balances["seat:2"] == 10 * MOST_MOVES + paid.total()
