"""Turns WeasyPrint's pages, one for each face, into PDF forms, and stamps them on our sheets."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

import pydyf

from tablee_printables.press.art import BLEED, Art, Collage, Face, Placed, Rect, Stroke

#: Points in a millimetre.
_PT: Final = 72 / 25.4
#: Width, grey and dashes. A middle grey shows on dark grounds as well as on white.
_PENS: Final = {"mark": (0.15, 0, ()), "cut": (0.08, 0.6, ()), "fold": (0.15, 0.6, (1.5, 1.5))}


class Stamper:
    def __init__(self, pdf: pydyf.PDF, faces: Sequence[Face]) -> None:
        self._pdf = pdf
        self._forms: dict[Art, Any] = {}
        for face, number in zip(faces, pdf.pages["Kids"][::3], strict=True):
            self._forms[face] = self._take(face, pdf.objects[number])
        pdf.pages.update(Kids=pydyf.Array(), Count=0)
        # Or a viewer shrinks the pages to its own idea of the margins.
        pdf.catalog["ViewerPreferences"] = pydyf.Dictionary({"PrintScaling": "/None"})

    def add_page(self, page: Collage) -> None:
        width, height = (length * _PT for length in page.size)
        content = pydyf.Stream(compress=True)
        content.set_matrix(_PT, 0, 0, -_PT, 0, height)
        resources = self._paint(page, content)
        entries = {"Type": "/Page", "Parent": self._pdf.pages.reference, "Resources": resources}
        box = pydyf.Array([0, 0, width, height])
        self._pdf.add_page(
            pydyf.Dictionary(entries | {"MediaBox": box, "Contents": content.reference})
        )

    def add_bookmarks(self, titles: Mapping[int, str]) -> None:
        """By the index of the page that each leads to."""
        pages = self._pdf.page_references
        root = pydyf.Dictionary({"Count": len(titles)})
        self._pdf.add_object(root)
        items: list[Any] = []
        for index, title in titles.items():
            item = pydyf.Dictionary({"Title": pydyf.String(title), "Parent": root.reference})
            item["Dest"] = pydyf.Array([pages[index], "/Fit"])
            self._pdf.add_object(item)
            if items:
                item["Prev"], items[-1]["Next"] = items[-1].reference, item.reference
            items.append(item)
        root.update(First=items[0].reference, Last=items[-1].reference)
        self._pdf.catalog["Outlines"] = root.reference

    def _take(self, face: Face, page: Any) -> Any:
        """The face lies in the page's top left corner, inside its bleed."""
        content = self._pdf.objects[int(page["Contents"].split()[0])]
        top = page["MediaBox"][3]
        width, height = ((length + 2 * BLEED) * _PT for length in face.size)
        _make_form(content, (0, top - height, width, top), page["Resources"])
        content.extra["Matrix"] = (
            f"[{1 / _PT:.8f} 0 0 {-1 / _PT:.8f} {-BLEED} {top / _PT - BLEED:.5f}]"
        )
        page.clear()
        return content

    def _form(self, art: Art) -> Any:
        if art not in self._forms and isinstance(art, Collage):
            content = pydyf.Stream(compress=True)
            _make_form(content, Rect.at(0, 0, art.size).grown(BLEED), self._paint(art, content))
            self._forms[art] = content
        return self._forms[art]

    def _paint(self, collage: Collage, content: pydyf.Stream) -> pydyf.Dictionary:
        """Returns the resources that the content needs."""
        used = pydyf.Dictionary()
        for layer in collage.layers:
            content.push_state()
            if isinstance(layer, Stroke):
                _stroke(layer, content)
            else:
                form = self._form(layer.art)
                used[f"A{form.number}"] = form.reference
                _position(layer, content)
                content.draw_x_object(f"A{form.number}")
            content.pop_state()
        self._pdf.add_object(content)
        return pydyf.Dictionary({"XObject": used})


def _make_form(content: Any, box: Sequence[float], resources: Any) -> None:
    content.extra.update(
        Type="/XObject", Subtype="/Form", BBox=pydyf.Array(box), Resources=resources
    )


def _position(placed: Placed, content: pydyf.Stream) -> None:
    if placed.window:
        left, top, right, bottom = placed.window
        content.rectangle(left, top, right - left, bottom - top)
        content.clip()
        content.end()
    left, top, right, bottom = placed.rect
    s = placed.scale
    matrices = {
        0: (s, 0, 0, s, left, top),
        90: (0, s, -s, 0, right, top),
        180: (-s, 0, 0, -s, right, bottom),
        270: (0, -s, s, 0, left, bottom),
    }
    content.set_matrix(*matrices[placed.turn])


def _stroke(line: Stroke, content: pydyf.Stream) -> None:
    width, grey, dashes = _PENS[line.style]
    content.set_line_width(width)
    content.set_color_rgb(grey, grey, grey, stroke=True)
    content.set_dash(dashes, 0)
    content.move_to(*line.start)
    content.line_to(*line.end)
    content.stroke()
