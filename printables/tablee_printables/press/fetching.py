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
                svg = re.sub(r'(fill|stroke)="#(?!0+")\w+"', r'\1="#fff"', svg)
            return URLFetcherResponse(url, svg, {"Content-Type": "image/svg+xml"})
        raise ValueError(f"{url} is not one of our assets")
