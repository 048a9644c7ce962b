"""`python -m tests.pictures` makes the README's pictures again, from simulated games."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tablee_server.simulation.runner import play
from tests.run import ROOT
from tests.support.browser import TV, Devices, launch
from tests.support.pdf import printed
from tests.support.server import Server
from tests.support.stored import enrol, store

FOLDER = ROOT / "docs/pictures"
WIDTH, GAP, GROUND = 1800, 14, "#e9e1d1"
DECKS = {"familles": "families", "wama": "branches", "monovide": "titles", "al-masjid": "deeds"}


def card_drawn(sim):
    return sim.table.version > 300 and sim.view("host").card


def question_asked(sim):
    prompt = sim.state.prompt
    return sim.table.version > 150 and prompt.awaits == "answer" and prompt.square


def tree_grown(sim):
    return sim.count("wama.placed") >= 15


def rounds_scored(sim):
    return len(sim.state.rows) == 3 and sim.view("host").unfinished is None


def moment(game, players, has_come, **options):
    """A game's events up to the first such moment, and the seat whose turn it then is."""
    found = []

    def watch(sim):
        if not found and sim.table.status == "playing" and has_come(sim):
            found.extend((list(sim.entries), sim.table.turn or 0))

    play(game, players, "readme", watch, options=options)
    return found


def shot(page):
    """As a player sees it who has had everything explained."""
    page.evaluate("localStorage.setItem('tablee-tips-off', '1')")
    page.reload()
    page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def screens(devices):
    data, origin = devices.server.data, f"http://salon.test:{devices.server.port}"
    entries, _ = moment("al-masjid", 4, card_drawn)
    yield shot(devices.new(f"{origin}/t/{store(data, entries)}/screen", TV))

    tokens = enrol(data, [f"phone-{seat}" for seat in range(4)])
    devices.settings |= {"device_scale_factor": 2}
    for entries, seat in (
        moment("monovide", 4, question_asked, answers="choices", rounds=15),
        moment("wama", 3, tree_grown, log="full"),
        moment("scorepad", 4, rounds_scored, sheet="skyjo"),
    ):
        yield shot(devices.holding(tokens[f"phone-{seat}"], f"{origin}/t/{store(data, entries)}"))


def sheets():
    for game, deck in DECKS.items():
        yield printed(game, parts=(deck,), sides="fronts").pages[0].picture(4)


def save_in_a_row(pictures, name):
    shapes = [picture.width / picture.height for picture in pictures]
    height = int((WIDTH - GAP * (len(pictures) + 1)) / sum(shapes))
    row, left = Image.new("RGB", (WIDTH, height + 2 * GAP), GROUND), GAP
    for picture, shape in zip(pictures, shapes, strict=True):
        fitted = picture.resize((round(height * shape), height), Image.Resampling.LANCZOS)
        row.paste(fitted, (left, GAP))
        left += fitted.width + GAP
    row.save(FOLDER / name, quality=80, optimize=True, progressive=True)


def main():
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        devices = Devices(launch(playwright), server)
        save_in_a_row(list(screens(devices)), "screens.jpg")
        devices.close()
    save_in_a_row(list(sheets()), "sheets.jpg")


if __name__ == "__main__":
    main()
