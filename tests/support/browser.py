"""Phones, laptops and TVs in Chromium, on made-up hosts so that no page is a secure context."""

import io
import json
import os
import shutil
from pathlib import Path
from urllib.parse import urljoin

import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.run import BROWSERS

PHONE = {"width": 360, "height": 680}
TABLET = {"width": 820, "height": 1100}
LAPTOP = {"width": 1280, "height": 760}
TV = {"width": 1920, "height": 1080}

_STILL = """() => document.getAnimations().forEach((one) =>
    one.effect.getComputedTiming().endTime === Infinity ? one.cancel() : one.finish())"""

expect.set_options(timeout=20_000)


def installed_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def launch(playwright):
    return start(playwright.chromium, installed_browser(), "MAP *.test 127.0.0.1")


def start(chromium, program, hosts):
    return chromium.launch(
        executable_path=program,
        args=[
            f"--host-resolver-rules={hosts}, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
            "--no-proxy-server",
            "--disable-background-networking",
            # There is no graphics card to use, and imitating one costs more than drawing plainly.
            "--disable-gpu",
            "--disable-software-rasterizer",
        ],
    )


class Devices:
    """Each device has its own storage. Any script error on any of them fails the test."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []
        #: Each click would wait for the animations to end, and pay for their frames.
        self.settings = {"reduced_motion": "reduce"}

    def new(self, url, size=PHONE, locale="fr-FR", **settings):
        settings = self.settings | settings
        context = self.browser.new_context(viewport=size, locale=locale, **settings)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda m: "Security Policy" in m.text and self.errors.append(m.text))
        page.goto(url)
        return page

    def holding(self, token, url):
        """A phone that already has this token."""
        phone = self.new("about:blank")
        phone.context.add_cookies(
            [{"name": "tablee_device", "value": token, "url": urljoin(url, "/")}]
        )
        phone.goto(url)
        return phone

    def shared(self, table):
        """A tablet in the middle of the table, which the host has let play for everyone."""
        asked = table.post("/requests", shared=True).body
        table.do(table.host, "assign_device", device=asked["device"], role="shared")
        tablet = self.holding(asked["token"], self.server.link(table))
        tablet.set_viewport_size(TABLET)
        return tablet

    def laptop(self, host="salon.test"):
        return self.new(f"http://{host}:{self.server.port}/?key={self.server.key}", LAPTOP)

    def open_table(self, title):
        laptop = self.laptop()
        laptop.locator(".box", has_text=title).click()
        laptop.wait_for_url("**/t/*")
        return laptop

    def join(self, url, name, **settings):
        phone = self.new(url, **settings)
        phone.locator("#join [name=name]").fill(name)
        phone.locator("#join button").click()
        expect(phone.locator(".bar .person")).to_contain_text(name)
        return phone

    def close(self):
        for context in self.contexts:
            context.close()
        self.contexts.clear()
        assert self.errors == []


def tap(page, name, within="body"):
    button = page.locator(within).get_by_role("button", name=name).first
    button.wait_for()
    page.wait_for_load_state()  # On a page that has just opened, its script may not be there yet.
    button.click()


def follow(link, **settings):
    """A page shows before its scripts have come, and until then it hears no key and no tap."""
    link.click(**settings)
    link.page.wait_for_load_state()


def correct(page, title):
    """Open one of the corrections from the menu, and give its form."""
    settled(page)
    tap(page, "Menu")
    tap(page, "Corriger", "#menu")
    folded = page.locator("#correct details", has=page.locator("summary", has_text=title))
    if folded.get_attribute("open") is None:
        folded.locator("summary").click()
    return folded.locator("form")


def save_correction(form, result):
    """Its result shows before it is saved."""
    expect(form.locator(".preview")).to_contain_text(result)
    form.locator("[name=reason]").fill("Mal noté")
    form.locator("button.primary").click()
    expect(form.page.locator("#correct")).to_be_hidden()
    settled(form.page)


def settled(*pages):
    """Wait until what these pages sent has been answered."""
    for page in pages:
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def wait_until(page, condition):
    """For what a page's route handlers note: they only run while Playwright waits."""
    for _ in range(800):
        if condition():
            return
        page.wait_for_timeout(25)
    raise AssertionError("it never happened")


def view_of(server, page):
    """The public view of the table that a page shows."""
    return json.loads(server.call("GET", f"/api/v1/tables/{page.url.split('/t/')[1]}")[1])


def scan(page):
    """Read the QR code off a screenshot, as a phone's camera would off the screen."""
    page.locator(".qr:visible").first.evaluate("image => image.decode()")
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return code.text


def barriers(page):
    """What axe finds serious or critical on a page, once its animations have ended."""
    page.evaluate(_STILL)
    found = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["html"][:120], node["failureSummary"])
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def look(page, name, whole=False):
    """Check that a screen fits its width. `TABLEE_SHOTS` keeps its picture, and what axe finds."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    if folder := os.environ.get("TABLEE_SHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=whole, animations="disabled")
        with (Path(folder) / "axe.txt").open("a", encoding="utf-8") as report:
            report.writelines(f"{name}: {barrier}\n" for barrier in barriers(page))
