"""From HTML or Markdown to the text that a card can hold."""

import re
from typing import Final

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tablee_printables.spreadsheets.formats import shifted
from tablee_printables.spreadsheets.limits import CHARACTERS

#: Stands for a picture or a sound, which a card cannot hold.
MEDIA: Final = "\ufffc"

_MEDIA: Final = ("img", "audio", "video", "svg", "iframe", "object")
_BLOCKS: Final = ("br", "p", "div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "blockquote")
#: `x<y` and `R&D` are text, wherever they stand.
_HTML: Final = re.compile(rf"</\w+>|<(?:{'|'.join(_MEDIA + _BLOCKS)})[\s/>]|&#?\w+;", re.IGNORECASE)
_EMBEDDED: Final = re.compile(r"data:[\w/+.-]{1,40};base64,[\w+/=\s]*")
#: A list's marks stay as they were typed, since `1789.` and `- 3` are answers too.
_MARKDOWN: Final = MarkdownIt("commonmark", {"breaks": True}).disable(["list", "blockquote"])
#: Far more than the markup of the longest text that a cell takes.
_LONGEST: Final = 20 * CHARACTERS
_MOST_TAGS: Final = 1000


def plain(text: str, syntax: str = "html") -> str:
    text = _EMBEDDED.sub("", text)
    if syntax.startswith("plain") or len(text) > _LONGEST or text.count("<") > _MOST_TAGS:
        return text.strip()
    if syntax == "markdown" and len(text) < 2 * CHARACTERS:
        text = _MARKDOWN.render(text)
    if not _HTML.search(text):
        return text.strip()
    page = BeautifulSoup("<div>" + re.sub(r"[ \t\n]+", " ", text), "html.parser")
    for tag in reversed(page.find_all(True)):
        if tag.name in _MEDIA:
            tag.replace_with(MEDIA)
        elif tag.name in ("sup", "sub"):
            tag.replace_with(shifted(tag.get_text(), up=tag.name == "sup"))
        elif tag.name in (*_BLOCKS, "td", "th"):
            gap = "\n" if tag.name in _BLOCKS else " "
            tag.replace_with(gap + tag.get_text() + gap)
    # Editors leave no-break spaces anywhere. Printing puts back those that French needs.
    lines = (" ".join(line.split()) for line in page.get_text().split("\n"))
    return "\n".join(filter(None, lines))
