"""From a tap to the changed screen, on a slow phone: `python -m tests.benchmarks.taps [TAPS]`."""

import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.load.banks import NAMES
from tests.load.distance import Distance
from tests.load.phones import ordinary_offers
from tests.support.api import Api
from tests.support.browser import Devices, launch, settled
from tests.support.server import Server

SLOWER = 4
ROUND_TRIP_SECONDS = 0.05
PRESS_SECONDS = 0.06
WARM_UP = 2
MOST_MOVES = 200
STOPWATCH = (Path(__file__).parents[1] / "load" / "stopwatch.js").read_text("utf-8")


def salary(table):
    return "#salary"


def roll(table):
    """The table plays on through the API until the first seat has to roll."""
    rng = Random(table.view()["version"])
    for _ in range(MOST_MOVES):
        offers = [offer for offer in ordinary_offers(table) if "prompt" in offer]
        if any(offer["type"] == "roll" and offer["seat"] == 0 for offer in offers):
            return "main button[data-send*='\"roll\"']"
        offer = rng.choice(offers or ordinary_offers(table))
        table.do(table.host, offer.pop("type"), **offer)
    raise AssertionError("the first seat never had to roll")


def tap(phone, controls, button):
    """Gives milliseconds from the touch to any sign of it, and from the lift to the new screen."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    button.evaluate(STOPWATCH)
    controls.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    time.sleep(PRESS_SECONDS)
    controls.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return phone.evaluate("tapTimes")


def measure(devices, port, table, next_button, taps):
    phone = devices.holding(table.tokens[0], f"http://salon.test:{port}/t/{table.id}")
    controls = phone.context.new_cdp_session(phone)
    controls.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    times = []
    for _ in range(WARM_UP + taps):
        button = phone.locator(next_button(table)).first
        phone.locator(f"#live[data-version='{table.view()['version']}']").wait_for()
        settled(phone)
        phone.wait_for_timeout(300)
        times.append(tap(phone, controls, button))
    devices.close()
    return zip(*times[WARM_UP:], strict=True)


def main(taps=15):
    games = (
        ("bank", salary, {"preset": "monovide", "self_salary": True}),
        ("al-masjid", roll, {}),
    )
    with (
        TemporaryDirectory() as scratch,
        Server(Path(scratch) / "data") as server,
        Distance(server.port, ROUND_TRIP_SECONDS) as distance,
        sync_playwright() as playwright,
    ):
        devices = Devices(launch(playwright), server)
        devices.settings = {"has_touch": True, "is_mobile": True}
        for game, button, options in games:
            table = Api(server.call).open(game, NAMES, **options)
            acknowledged, changed = measure(devices, distance.port, table, button, taps)
            print(
                f"{game}, {button.__name__}: the screen changes {median(changed):.0f} ms after the"
                f" finger lifts (worst {max(changed):.0f}); the first sign comes"
                f" {median(acknowledged):.0f} ms after it lands (worst {max(acknowledged):.0f})"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
