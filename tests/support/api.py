"""A table driven through the HTTP API, in this process or another."""

import json
from itertools import count
from typing import NamedTuple

_ids = count()


class Answer(NamedTuple):
    status: int
    content: bytes

    @property
    def body(self):
        return json.loads(self.content)

    @property
    def refusal(self):
        return self.status, self.body.get("error")


class Api:
    """`call(method, path, headers, json=, data=)` gives a status and a body."""

    def __init__(self, call):
        self.call = call

    def request(self, method, path, token=None, headers=None, **arguments):
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        return Answer(*self.call(method, f"/api/v1{path}", headers=headers, **arguments))

    def open(self, game="bank", names=("Léa", "Sam", "Inès"), start=True, **options):
        opened = self.request("POST", "/tables", json={"game": game, "options": options})
        assert opened.status == 201, opened.body
        table = ApiTable(self, opened.body["table"], opened.body["host_token"])
        table.join_url, table.code = opened.body["join_url"], opened.body["code"]
        table.tokens = [table.post("/seats", name=name).body["token"] for name in names]
        if start:
            table.do(table.host, "start")
        return table


class ApiTable:
    def __init__(self, api, table_id, host):
        self.api, self.id, self.host = api, table_id, host

    def get(self, path="", token=None, **arguments):
        return self.api.request("GET", f"/tables/{self.id}{path}", token, **arguments)

    def post(self, path, token=None, /, headers=None, **body):
        return self.api.request("POST", f"/tables/{self.id}{path}", token, headers, json=body)

    def send(self, token, type, /, **fields):
        return self.post("/commands", token, **{"id": f"c{next(_ids)}", "type": type} | fields)

    def do(self, token, type, /, **fields):
        answer = self.send(token, type, **fields)
        assert answer.status == 200, answer.body
        return answer.body["version"]

    def pay(self, token, source, target, amount, **fields):
        return self.send(token, "pay", **{"from": source}, to=target, amount=amount, **fields)

    def view(self, token=None):
        return self.get("", token).body

    @property
    def balances(self):
        return self.view()["balances"]
