"""An owner who moves a space: furnishing it, its file, and all that the API shows of it."""

import io
import json
import re
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.api import ApiTable
from tests.support.classes import ApiClass, asking, days_ago, numbered, play_on
from tests.support.editions import photo
from tests.support.owner import QUESTION
from tests.support.records import record_of, short
from tests.support.regulars import Household, finish

_ID = re.compile(r'"((?:imported-|class-)?[0-9a-f_-]{12,70})"')
#: What a move changes: each server has its own address, and draws its own codes.
_LOCAL = ("join_url", "code", "url")


class Mover(Household):
    @classmethod
    def first(cls, site):
        return cls(site.api, site.space.credentials.owner_key)

    @classmethod
    def new(cls, site):
        return cls(site.api, site.server.make_space("Mme Roux")[1])

    def get(self, path):
        answer = self.api.request("GET", path, self.key)
        assert answer.status == 200, (path, answer.body)
        return answer.body

    def download(self):
        answer = self.api.request("GET", "/space/archive", self.key)
        assert answer.status == 200
        return answer.content

    def send(self, content):
        return self.api.request("POST", "/space/archive", self.key, data=content)

    def bring(self, content):
        """What was added, when nothing is left out."""
        answer = self.send(content)
        assert (answer.status, answer.body.get("left_out")) == (200, []), answer.body
        return {kind: count for kind, count in answer.body.items() if count}

    def tables(self, **wanted):
        listed = self.get("/tables")["tables"]
        found = (one for one in listed if wanted.items() <= one.items())
        return [ApiTable(self.api, one["table"], self.key) for one in found]

    def classes(self):
        listed = self.get("/classes")["classes"]
        return [ApiClass.existing(self.api, self.key, one["class"]) for one in listed]

    def edition(self, name="5e B", **question):
        body = {"game": "monovide", "name": name, "tables": {"questions": [QUESTION | question]}}
        return self.request("POST", "/editions", **body).body["id"]

    def illustrated(self):
        form = {"file": (io.BytesIO(photo((60, 40))), "chat.jpg")}
        code = self.api.request("POST", "/pictures", self.key, data=form).body["picture"]
        tables = self.get("/editions/familles")["tables"]
        next(iter(tables.values()))[0]["picture"] = code
        saved = self.request("POST", "/editions", game="familles", name="Chats", tables=tables)
        return saved.body["id"]

    def furnish(self):
        first = self.play("Léa", "Sam", title="Monopoly")
        again = ApiTable(self.api, first.post("/rematch", self.key).body["table"], self.key)
        finish(again, winners=(1,)).post("/rematch", self.key)
        under_way = self.lobby("Lea B", title="En cours")
        under_way.post("/seats", name="Inès")
        under_way.do(self.key, "start")
        finish(self.lobby("Noé", "Zoé", "Ali", game="familles", edition=self.illustrated()))
        self.api.request("POST", "/records", self.key, data=record_of(short("bank")))
        self.paper("Belote", Samuel=501, Léa=300)
        assert self.merge("Samuel", "Sam").status == 200
        assert self.move("Léa", first.id, "Léa M").status == 200
        pad = self.lobby(game="scorepad", options={"name": "Uno"})
        assert self.request("POST", "/games/scorepad/sheets", table=pad.id).status == 200
        self.request("POST", "/settings", guests_may_open=False)
        room = ApiClass(self.api, self.key, numbered(6), name="6e B", game="monovide", tables=2)
        room.do("choose_edition", edition=self.edition())
        room.do("start")
        play_on(room.table(1), self.key, until=asking)
        room.do("tally", table=2, day=days_ago(1), right={"3": "1"})
        return self

    def shown(self):
        """Each id gives way to its rank, so two spaces compare only if their references do."""
        tables, editions = self.get("/tables"), self.get("/editions")
        paths = [
            *("/players", "/classes", "/games/scorepad/sheets"),
            *(f"/players/{one['player']}" for one in self.get("/players")["players"]),
            *(f"/editions/{one['id']}" for one in editions["editions"]),
            *(f"/classes/{one.id}{part}" for one in self.classes() for part in ("", "/report")),
            *(f"/tables/{one.id}" for one in self.tables()),
        ]
        ranks = {}
        text = json.dumps([tables, editions, *map(self.get, paths)])
        ranked = _ID.sub(lambda found: f'"#{ranks.setdefault(found[1], len(ranks))}"', text)
        return json.loads(ranked, object_hook=_without_local)


def _without_local(fields):
    return {name: value for name, value in fields.items() if name not in _LOCAL}


def members_of(content):
    with ZipFile(io.BytesIO(content)) as file:
        return {name: file.read(name) for name in file.namelist()}


def repacked(members, compression=ZIP_DEFLATED):
    with ZipFile(content := io.BytesIO(), "w", compression) as file:
        for name, member in members.items():
            file.writestr(name, member)
    return content.getvalue()


def forged(content, start, change):
    """The file, once `change` has been at the first document whose name starts so."""
    members = members_of(content)
    name = next(name for name in members if name.startswith(start))
    change(document := json.loads(members[name]))
    return repacked(members | {name: json.dumps(document)})
