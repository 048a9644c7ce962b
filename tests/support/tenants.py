"""Spaces with something of every kind in them."""

import io
from random import Random

from PIL import Image

from tests.support.classes import ApiClass
from tests.support.regulars import Household, finish


def new_space(site, name="Ailleurs", token=None):
    made = site.api.request("POST", "/spaces", token, json={"name": name})
    assert made.status == 201, made.body
    return made.body["space"], made.body["key"]


def signed_in(site, key):
    browser = site.browser()
    assert browser.get("/", query_string={"key": key}).status_code == 303
    return browser


def png(seed, side=40):
    """Noise, so that its weight follows its size."""
    content, grain = io.BytesIO(), Random(seed).randbytes(3 * side * side)
    Image.frombytes("RGB", (side, side), grain).save(content, "PNG")
    return content.getvalue()


class Tenant(Household):
    """Its private texts hold `word`. Those that a table's link shows hold `word` in capitals."""

    def __init__(self, site, key, word):
        super().__init__(site.api, key)
        self.word, self.shown = word, word.upper()
        names = f"Léa {self.shown}", f"Sam {self.shown}"
        upload = {"file": (io.BytesIO(png(word)), "one.png")}
        self.picture = site.api.request("POST", "/pictures", key, data=upload).body["picture"]
        tables = {"questions": [{"question": "Qui vole trop haut ?", "answer": word}]}
        saved = self.request("POST", "/editions", game="monovide", name=word, tables=tables)
        self.edition = saved.body["id"]
        self.room = ApiClass(site.api, key, f"Ana {word}\nBob {word}\nCid {word}", name=word)
        self.room.do("start")
        self.finished = finish(self.lobby(*names))
        self.under_way = self.lobby(*names, game="monovide", edition=self.edition)
        self.under_way.do(key, "start")
        self.pad = self.lobby(*names, game="scorepad", options={"name": self.shown})
        self.pad.do(key, "start")
        assert self.request("POST", "/games/scorepad/sheets", table=self.pad.id).status == 200
        self.result = self.paper("Yams", **{word: 200, f"Mamie {word}": 100})
        self.player = self.id(word)
        self.request("POST", "/settings", guests_may_open=False)

    @property
    def tables(self):
        return [self.finished.id, self.under_way.id, self.pad.id, *self.room.each("table")]
