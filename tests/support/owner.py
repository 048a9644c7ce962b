"""A server's owner, at work on editions through the API."""

import io
import json

from tests.support.api import ApiTable
from tests.support.records import without_workers

QUESTION = {"question": "Qui vole <b>trop</b> haut ?", "answer": "Icare le secret"}


class Owner:
    def __init__(self, site):
        self.site, self.key = without_workers(site), site.space.credentials.owner_key

    def request(self, method, path, **arguments):
        return self.site.api.request(method, path, self.key, **arguments)

    def save(self, game="monovide", name="5e B", **tables):
        body = {"game": game, "name": name, "tables": tables or {"questions": [QUESTION]}}
        answer = self.request("POST", "/editions", json=body)
        assert answer.status == 201, answer.body
        return answer.body["id"]

    def revise(self, edition, revision=None, name="5e B", **tables):
        body = {"name": name, "revision": revision, "tables": tables}
        return self.request("PUT", f"/editions/{edition}", json=body)

    def tables(self, edition):
        return self.request("GET", f"/editions/{edition}").body["tables"]

    def read(self, game, content, name="mine.csv", draft=None, **fields):
        form = {"file": (io.BytesIO(content), name), **fields}
        form["draft"] = (io.BytesIO(json.dumps(draft or {}).encode()), "draft")
        return self.request("POST", f"/drafts/{game}/read", data=form)

    def open(self, game, edition, start=True, **options):
        body = {"game": game, "edition": edition, "options": options}
        table = ApiTable(
            self.site.api, self.request("POST", "/tables", json=body).body["table"], self.key
        )
        table.tokens = [table.post("/seats", name=name).body["token"] for name in ("Léa", "Sam")]
        if start:
            table.do(self.key, "start")
        return table

    def pinned(self, table):
        return self.site.space.tables.now(table.id).state.edition
