"""Telling someone who has no terminal, with nothing but the standard library."""

import ctypes
import html
import sys
import threading
import webbrowser
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Final

BROWSER_SECONDS: Final = 60
_ERROR_ICON: Final = 0x10
_IN_FRONT: Final = 0x10000
_HEAD: Final = (
    '<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
    "<title>Tablée</title>"
    '<body style="font: 1.25rem/1.5 sans-serif; max-width: 40rem; margin: 3rem auto">'
    "<h1>Tablée</h1>"
)


def show(paragraphs: list[str]) -> None:
    if sys.platform == "win32":
        text = "\n\n".join(paragraphs)
        ctypes.windll.user32.MessageBoxW(None, text, "Tablée", _ERROR_ICON | _IN_FRONT)
    else:
        _show_in_browser(_HEAD + "".join(f"<p>{html.escape(one)}</p>" for one in paragraphs))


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
