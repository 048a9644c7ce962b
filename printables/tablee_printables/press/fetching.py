"""All that WeasyPrint may load: our drawings, fonts and pictures. Never a file or an address."""

import re

from weasyprint.urls import URLFetcher, URLFetcherResponse

from tablee_templates.assets import FONTS, find_picture


class OwnAssets(URLFetcher):  # type: ignore[misc]
    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        kind, _, name = url.partition(":")
        if kind == "data":
            return super().fetch(url)
        if kind == "font" and name in FONTS:
            return URLFetcherResponse(url, FONTS[name].read_bytes())
        if kind in ("picture", "outline") and (path := find_picture(name)):
            svg = path.read_text("utf-8")
            if kind == "outline":
                svg = re.sub(r'(?<==")#[0-9A-Fa-f]{6}(?=")', _bleached, svg)
            return URLFetcherResponse(url, svg, {"Content-Type": "image/svg+xml"})
        raise ValueError(f"{url} is not one of our assets")


def _bleached(colour: re.Match[str]) -> str:
    """Outlines stay black. Dark fills keep a trace, or a night sky would be an empty square."""
    lightness = sum(bytes.fromhex(colour[0][1:])) / (3 * 255)
    return "#000" if lightness == 0 else "#ccc" if lightness < 0.45 else "#fff"
