"""A class driven through the HTTP API, by the owner and by its tables' devices."""

import re
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from tests.support.api import ApiTable

#: As a school's software exports it. Two are called Léa, and two have the very same name.
_PUPILS = (
    "ADAM Noé, AÏT-ALI Yanis, BERNARD Chloé, BLANC Hugo, BONNET Jade, CHEVALIER Lina, "
    "DA SILVA Tiago, DIALLO Aminata, DUBOIS Paul, DUPONT Léa, DURAND Inès, FAURE Jean-Baptiste, "
    "FONTAINE Zoé, GARCIA Mateo, GIRARD Manon, HADDAD Maryam, KOWALSKI Ewa, LAMBERT Louis, "
    "LE GALL Maël, LEROY Camille, MARTIN Léa, MARTIN Lucas, MARTIN Lucas, N'DIAYE Omar, "
    "NGUYEN Linh, PETIT Gabriel, ROUX Éloïse, YILMAZ Elif"
)
SPREADSHEET = "Nom\tPrénom\tNé(e) le\tClasse\n" + "".join(
    "{}\t{}\t{:02}/03/2014\t6e B\n".format(*name.rsplit(" ", 1), day)
    for day, name in enumerate(_PUPILS.split(", "), 1)
)


def numbered(count):
    return "\n".join(f"Élève {number}" for number in range(1, count + 1))


def shifted(**offset):
    """Stands in for `datetime` in a module that reads the clock."""
    return SimpleNamespace(now=lambda zone: datetime.now(zone) + timedelta(**offset))


def days_ago(count):
    return str((datetime.now(UTC) - timedelta(days=count)).date())


def written_on(page):
    """The cells of a tally sheet's form that hold something."""
    return dict(re.findall(r'<input name="(\w+\.\d+)"[^>]*value="([^"]+)"', page))


class ApiClass:
    def __init__(self, api, key, names=SPREADSHEET, **fields):
        self.api, self.key = api, key
        made = api.request("POST", "/classes", key, json={"names": names} | fields)
        assert made.status == 201, made.body
        self.id = made.body["class"]
        self.devices = {}

    @classmethod
    def existing(cls, api, key, class_id):
        room = cls.__new__(cls)
        room.api, room.key, room.id, room.devices = api, key, class_id, {}
        return room

    @property
    def view(self):
        return self.api.request("GET", f"/classes/{self.id}", self.key).body

    @property
    def report(self):
        return self.api.request("GET", f"/classes/{self.id}/report", self.key).body

    def each(self, field):
        return [table[field] for table in self.view["tables"]]

    def column(self, field):
        return [line[field] for line in self.report["pupils"]]

    def page(self, path):
        status, content = self.get(path)
        assert status == 200
        return content.decode()

    def send(self, type, **fields):
        body = {"type": type} | fields
        return self.api.request("POST", f"/classes/{self.id}/commands", self.key, json=body)

    def do(self, type, **fields):
        answer = self.send(type, **fields)
        assert answer.status == 200, answer.body

    def table(self, number):
        return ApiTable(self.api, self.each("table")[number - 1], self.key)

    def ask(self, number):
        return self.table(number).post("/requests", shared=True).body

    def equip(self, *numbers):
        for number in numbers:
            knock = self.ask(number)
            self.do("admit", devices=[{"table": number, "device": knock["device"]}])
            self.devices[number] = knock["token"]

    def get(self, path, token=None, **headers):
        headers["Authorization"] = f"Bearer {token or self.key}"
        return self.api.call("GET", f"/classes/{self.id}{path}", headers=headers)


def play_on(table, token, until=lambda view: False, most=400):
    """Take the first thing offered, as a hurried table would, until the game or `until` ends."""
    for _ in range(most):
        view = table.view(token)
        if view["status"] != "playing" or until(view):
            return view
        offer = view["actions"][0]
        table.do(token, offer.pop("type"), **offer)
    raise AssertionError("the game goes on")


def asking(view):
    return view["question"] is not None
