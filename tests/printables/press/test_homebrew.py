"""Python's search for a Mac's libraries is plain Python, so it can be tried anywhere."""

import os
import sys
from ctypes.macholib.dyld import dyld_find
from unittest.mock import patch

import pytest

from tablee_printables.press import pdf, typesetting


def test_on_a_mac_printing_finds_homebrew_s_pango(monkeypatch):
    pango = "/opt/homebrew/lib/libpango-1.0.dylib"
    monkeypatch.setattr(typesetting, "Typesetter", lambda _: dyld_find("libpango-1.0.dylib"))
    with patch.dict(os.environ, clear=True), patch("os.path.isfile", pango.__eq__):
        with pytest.raises(ValueError, match="could not be found"):
            dyld_find("libpango-1.0.dylib")
        with patch.object(sys, "platform", "darwin"):
            assert pdf._typesetter(None) == pango
