"""A user's computer, and what she does on it with a download."""

import os
import re
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pillow_heif
import requests
from PIL import ImageChops
from playwright.sync_api import expect

from tablee_printables.wama.layout import LAYOUT
from tests.support.api import Api
from tests.support.browser import LAPTOP, Devices, follow, settled, tap
from tests.support.camera import Shot, cut_out, photograph, saved
from tests.support.pdf import Printed, printed
from tests.support.server import Server
from tests.support.tabletop import Laid, lay, shaped
from tests.support.wama_browser import one_phone

DIST = Path(__file__).parents[2] / "dist"
PATIENCE_SECONDS = 300
LOOPBACK = ("--host", "127.0.0.1")

pillow_heif.register_heif_opener()  # To take photos as an iPhone does.


def built(pattern):
    downloads = list(DIST.glob(pattern))
    assert downloads, f"dist has no {pattern}: run deploy/build.py first"
    return max(downloads, key=lambda file: file.stat().st_mtime)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return found


class Running(Server):
    """A server that is known only by the link which it opened."""

    def __init__(self, link):
        self.owner_link, self.port = link, urlsplit(link).port
        self.url = f"http://127.0.0.1:{self.port}"


class Computer:
    """Its default browser notes each link in a file. Its owner has a Python of her own."""

    def __init__(self, home, chromium):
        self.home, self.chromium, self.links = home, chromium, home / "links"
        self.links.touch()
        browser = home / "bin/xdg-open"
        browser.parent.mkdir()
        browser.write_text('#!/bin/sh\necho "$1" >>"$HOME/links"\n')
        browser.chmod(0o755)
        (browser.parent / "flask.py").write_text("raise ImportError('this is not our Flask')")
        self.variables = {
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "PATH": f"{browser.parent}{os.pathsep}{os.defpath}",
            "PYTHONHOME": str(browser.parent),
            "PYTHONPATH": str(browser.parent),
        }

    def start(self, *command):
        return subprocess.Popen(command, env=self.variables, cwd=self.home)

    def run(self, *command):
        return self.start(*command).wait(10 * PATIENCE_SECONDS)

    def double_click(self, *command):
        """The link that the browser is asked to open."""
        self.links.write_text("")
        process = self.start(*command, *LOOPBACK)
        wait_for(lambda: self.links.read_text() or process.poll())
        assert not process.returncode
        return self.links.read_text().strip()

    @contextmanager
    def using(self, *icon):
        """The owner's page, with the other devices. On leaving, she quits from that page."""
        devices = Devices(self.chromium, Running(self.double_click(*icon, "--port", "0")))
        laptop = devices.new(devices.server.owner_link.replace("127.0.0.1", "salon.test"), LAPTOP)
        try:
            yield laptop, devices
        finally:
            laptop.goto(urljoin(laptop.url, "/machine"))
            tap(laptop, "Quitter", "main")
            tap(laptop, "Quitter", "#quit")
            wait_for(lambda: not _answers(devices.server.url))
            devices.close()


def _answers(url):
    try:
        requests.get(url, timeout=PATIENCE_SECONDS)
    except requests.ConnectionError:
        return False
    return True


def play_at_the_bank(laptop, devices):
    """Gives the table's path."""
    laptop.locator(".box", has_text="La banque").click()
    laptop.wait_for_url("**/t/*")
    lea, sam = (devices.join(laptop.url, name) for name in ("Léa", "Sam"))
    tap(laptop, "Commencer")
    tap(lea, "Sam", ".tiles")
    for digit in "120":
        lea.locator(f"#paying [data-key='{digit}']").click()
    tap(lea, "Payer", "#paying")
    expect(sam.locator("#purse .balance")).to_have_text("1 620")
    return urlsplit(laptop.url).path


def find_the_game_again(laptop, devices, path):
    follow(laptop.locator(f"a[href='{path}']").first)
    view = Api(devices.server.call).request("GET", path.replace("/t/", "/tables/")).body
    assert (view["balances"]["seat:0"], view["balances"]["seat:1"]) == (1380, 1620)


def print_deeds(laptop):
    """They have French and Arabic, and must look as they do when printed from the source."""
    laptop.goto(urljoin(laptop.url, "/print/al-masjid"))
    tap(laptop, "Rien")
    laptop.get_by_role("checkbox", name="Actes").check()
    with laptop.expect_download(timeout=PATIENCE_SECONDS * 1000) as download:
        tap(laptop, "Télécharger le PDF")
    pages = Printed(download.value.path().read_bytes()).pages
    for page, model in zip(pages, printed("al-masjid", parts=("deeds",)).pages, strict=True):
        assert page.text == model.text
        difference = ImageChops.difference(page.picture(4), model.picture(4))
        assert difference.convert("L").getextrema()[1] < 64


def score_a_photo(devices, format):
    (a, b), (single,), (v, w, x, y) = shaped(double=2, single=1, closing=4)
    tree = {1: 91, 2: a, 3: single, 4: v, 5: b, 6: w, 10: x, 11: y}
    photo = photograph(cut_out(), [*lay(tree), Laid(98, 110 + 15j, 10)], Shot((2000, 1500), 20))
    phone = one_phone(devices, ("Léa", "Sam"), log="scores")
    form = phone.locator(".acting .tree-entry")
    with phone.expect_file_chooser() as chooser:
        tap(phone, "Photographier", ".acting")
    kind = f"image/{format.lower()}"
    chooser.value.set_files({"name": "tree", "mimeType": kind, "buffer": saved(photo, format)})
    expect(form).to_contain_text("Photo lue", timeout=PATIENCE_SECONDS * 1000)
    form.locator("button.primary").click()
    expect(form).to_have_attribute("data-seat", "1")
    settled(phone)
    ancestors = LAYOUT.ours().ancestor
    points = sum(ancestors[card].points for card in tree.values() if card in ancestors)
    expect(phone.locator("main")).to_contain_text(re.compile(rf"Léa\s*{points}\s*pts"))
