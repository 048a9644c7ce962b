"""Telling someone who has no terminal, with nothing but the standard library."""

import ctypes
import html
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Final
from urllib.parse import quote

BROWSER_SECONDS: Final = 60
_YES_OR_NO: Final = 0x4
_YES: Final = 6
_ERROR_ICON: Final = 0x10
_IN_FRONT: Final = 0x10000
_HEAD: Final = (
    '<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
    "<title>Tablée</title>"
    '<body style="font: 1.25rem/1.5 sans-serif; max-width: 40rem; margin: 3rem auto">'
    "<h1>Tablée</h1>"
)
#: The link holds the file, since nothing is left running once the page is shown.
_DOWNLOAD: Final = (
    '<p><a download="{name}" href="data:text/plain,{content}" style="padding: 0.75rem 0">'
    "Télécharger le fichier · Download the file</a></p>"
)


def show(paragraphs: list[str], log: Path) -> None:
    """It also hands the log over, since every system hides the folder that holds it."""
    if sys.platform == "win32":
        text = "\n\n".join([*paragraphs, "Ouvrir le dossier du fichier ? Open the file's folder?"])
        style = _YES_OR_NO | _ERROR_ICON | _IN_FRONT
        if ctypes.windll.user32.MessageBoxW(None, text, "Tablée", style) == _YES:
            with suppress(OSError):
                os.startfile(log.parent)
    else:
        page = _HEAD + "".join(f"<p>{html.escape(one)}</p>" for one in paragraphs)
        with suppress(OSError):
            page += _DOWNLOAD.format(name=log.name, content=quote(log.read_bytes()))
        _show_in_browser(page)


def _show_in_browser(page: str) -> None:
    """It is served, since a browser in a sandbox, as Ubuntu's is, could not read a file of ours."""
    shown = threading.Event()

    class Page(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n")
                self.wfile.write(page.encode(errors="replace"))
                shown.set()

    with ThreadingTCPServer(("127.0.0.1", 0), Page) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        open_browser(f"http://127.0.0.1:{server.server_address[1]}/")
        shown.wait(BROWSER_SECONDS)
        server.shutdown()


def open_browser(link: str) -> threading.Thread:
    """Some browsers hold their caller until they close."""
    opening = threading.Thread(target=webbrowser.open, args=[link], daemon=True)
    opening.start()
    return opening
