import json

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import TV, look, settled, tap, view_of

ORDINARY = {"roll", "purchase", "card"}


class Family:
    """Léa keeps her money for her mosque and hurries round; Sam buys what he can."""

    def __init__(self, phones, tv):
        self.phones, self.tv = phones, tv
        #: For each turn, what each tap answered.
        self.taps = {}
        self.seen = set()

    def play_one_move(self, view):
        awaits, seat = view["prompt"]["awaits"], view["prompt"]["seat"]
        phone = self.phones[seat]
        if awaits not in self.seen:
            self.seen.add(awaits)
            look(phone, f"masjid-{awaits}", whole=awaits == "roll")
            look(self.tv, f"masjid-tv-{awaits}")
        before = phone.evaluate("taps")
        getattr(self, awaits)(phone, view, seat)
        self.taps.setdefault((view["round"], seat), []).extend(
            [awaits] * (phone.evaluate("taps") - before)
        )

    def roll(self, phone, view, seat):
        def appeal(dice):
            square = (view["pawns"][seat] + sum(dice)) % 40
            kind, owned = view["squares"][square]["kind"], str(square) in view["owners"]
            if seat == 1:
                return kind == ("foi" if "verdict" not in self.seen else "place"), -sum(dice)
            wanted = not owned and kind == "place" and "auction" not in self.seen
            return wanted, owned or kind in ("start", "itikaf", "reward", "destin"), sum(dice)

        a, b = max(((a, b) for a in range(1, 7) for b in range(1, a)), key=appeal)
        tap(phone, f"{a} et {b}")

    def purchase(self, phone, view, seat):
        tap(phone, "Acheter" if seat == 1 else "Non merci")

    def auction(self, phone, view, seat):
        if view["auction"]["bidder"] is None:
            self.phones[1].locator(".bids button.gold").first.click()
            expect(self.tv.locator(".bidding")).to_contain_text("Sam")
            look(self.tv, "masjid-tv-bid")
        else:
            tap(self.phones[0], "Passer", ".bids")

    def card(self, phone, view, seat):
        phone.locator(".numbers").get_by_text("8" if seat == 1 else "15", exact=True).click()

    def verdict(self, phone, view, seat):
        look(self.phones[1 - seat], "masjid-judge")
        tap(self.phones[1 - seat], "Réussi")

    def piece(self, phone, view, seat):
        tap(phone, "Poser")


@pytest.mark.slow
def test_a_family_plays_from_the_lobby_to_the_dome_in_two_taps_a_turn(devices, server):
    laptop = devices.open_table("Al Masjid")
    phones = lea, sam = [devices.join(laptop.url, name) for name in ("Léa", "Sam")]
    tv = devices.new(f"{laptop.url}/screen", TV)
    tap(laptop, "Cartes imprimées")
    laptop.get_by_role("switch", name="vrais actes").click()
    look(laptop, "masjid-lobby", whole=True)
    tap(laptop, "Commencer")
    for name, deeds in (("Léa", (1, 2, 3, 4)), ("Sam", (5, 6, 12, 19))):
        expect(laptop.locator(".acting h2")).to_contain_text(name)
        for number in deeds:
            laptop.locator(f"[name='deeds[]'][value='{number}']").check()
        look(laptop, "masjid-deal")
        tap(laptop, "Confirmer", ".acting")

    expect(lea.locator(".acting .notice")).to_contain_text("Offre Égypte à Sam")
    look(lea, "masjid-gift")
    tap(lea, "Offrir")
    expect(lea.get_by_text("Où bâtir")).to_be_visible()
    look(lea, "masjid-site")
    tap(lea, "Al-Hijr")
    expect(lea.locator("#goal")).to_contain_text("Encore 3 briques")

    for phone in phones:
        phone.evaluate("taps = 0; addEventListener('click', () => taps++)")
    family = Family(phones, tv)
    for _ in range(120):
        settled(lea, sam)
        if (view := view_of(server, laptop))["status"] == "finished":
            break
        family.play_one_move(view)

    expect(sam.locator(".felt h2")).to_contain_text("Léa gagne")
    expect(tv.locator(".square .mosque .built")).to_have_count(5)
    look(sam, "masjid-results", whole=True)
    look(tv, "masjid-tv-end")
    assert family.seen == {*ORDINARY, "auction", "verdict", "piece"}
    ordinary = [taps for taps in family.taps.values() if set(taps) <= ORDINARY]
    assert len(ordinary) > 20
    assert {len(taps) for taps in ordinary} == {1, 2}


@pytest.mark.slow
def test_the_amin_runs_the_published_box_from_one_device_and_resumes_by_checklist(devices, server):
    laptop = devices.open_table("Al Masjid")
    for name in ("Léa", "Sam", "Inès", "Hugo", "Maryam", "Jean-Baptiste"):
        laptop.locator("#new-name").fill(name)
        tap(laptop, "Ajouter")
        settled(laptop)
    tap(laptop, "Celles de la boîte")
    laptop.get_by_label("Qui commence").select_option(label="Sam")
    tap(laptop, "Commencer")
    expect(laptop.locator("#hand-out .band")).to_have_count(12)
    look(laptop, "masjid-laptop", whole=True)

    tap(laptop, "3 et 4")
    look(laptop, "masjid-box-card")
    tap(laptop, "Donner à la communauté")
    settled(laptop)
    laptop.keyboard.type("70\n")
    expect(laptop.locator(".pot")).to_contain_text("70")

    if "6" in view_of(server, laptop)["owners"]:
        correct(laptop, "Un acte", {"square": 6, "owner": None})
    tap(laptop, "1 et 5")
    tap(laptop, "Non merci")
    look(laptop, "masjid-auction-laptop")
    tap(laptop, "voix haute")
    laptop.locator("#aloud .chip", has_text="Hugo").click()
    laptop.locator("#aloud [name=price]").fill("90")
    tap(laptop, "Confirmer", "#aloud")
    correct(laptop, "Un pion", {"seat": 0, "square": 21})
    correct(laptop, "La mosquée de Hugo", {"support": True, "site": 6, "bricks": 2})
    tv = devices.new(f"{laptop.url}/screen", TV)
    look(tv, "masjid-tv-six")

    tap(laptop, "Menu")
    tap(laptop, "Mettre en pause")
    expect(laptop.locator("#paused")).to_contain_text("Au tour de Hugo")
    expect(laptop.locator("#paused .laying", has_text="Léa")).to_contain_text("Hunayn (case 21)")
    hugo = laptop.locator("#paused .laying", has_text="Hugo").last
    expect(hugo).to_contain_text("Support sur Égypte")
    look(laptop, "masjid-checklist", whole=True)
    look(
        devices.new(f"{laptop.url}/replay?at={view_of(server, laptop)['version']}"),
        "masjid-replay",
        whole=True,
    )


def correct(page, what, values):
    tap(page, "Menu")
    tap(page, "Corriger une erreur")
    form = page.locator(".correction", has=page.get_by_text(what, exact=True))
    form.locator("summary").click()
    for name, value in values.items():
        form.locator(f"[name={name}]").select_option("" if value is None else json.dumps(value))
    form.locator("[name=reason]").fill("oubli")
    form.get_by_role("button").click()
    expect(page.locator("#correct")).to_be_hidden()


def test_a_blocked_family_buys_sacrifices_and_is_unlocked_from_the_hosts_phone(devices, server):
    table = Api(server.call).open("al-masjid", ("Léa", "Sam", "Inès", "Hugo", "Noé", "Jade"))
    for index, square in enumerate(table.view()["deeds"]):
        table.do(table.host, "correct_owner", square=int(square), owner=index % 6, reason="test")
    table.do(table.host, "assign_device", seat=0, role="host")
    url = server.link(table)
    lea, sam = (devices.holding(token, url) for token in table.tokens[:2])
    tv = devices.new(f"{url}/screen", TV)

    expect(lea.get_by_role("button", name="6 et 6")).to_be_in_viewport()
    look(lea, "masjid-blocked")
    tap(lea, "Acheter un acte")
    lea.get_by_label("Quel acte").select_option("2")
    lea.locator("#proposing [name=price]").fill("90")
    look(lea, "masjid-propose")
    tap(lea, "Proposer un prix", "#proposing")
    expect(sam.locator(".acting")).to_contain_text("Léa propose 90")
    look(sam, "masjid-sale")
    look(tv, "masjid-tv-sale")
    tap(sam, "Vendre")
    tap(lea, "4 et 6")
    tap(sam, "Faire le sacrifice")
    tap(sam, "Confirmer", "#sacrificing")
    expect(tv.locator("#player-1")).to_contain_text("sacrifice")
    for _ in range(9):
        table.do(table.host, "skip")

    expect(tv.locator(".headline")).to_contain_text("La partie est bloquée")
    expect(lea.locator("#locked")).to_be_in_viewport()
    look(lea, "masjid-locked")
    look(tv, "masjid-tv-locked")
    tap(lea, "Saba’", "#locked")
    expect(lea.locator(".groups .mine.brown")).to_have_count(3)
