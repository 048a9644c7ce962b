"""The Wi-Fi network or hotspot that the operator wants phones to join."""

from typing import Final

import msgspec
from msgspec import Struct

from tablee_server.store.settings import Settings

_SETTING: Final = "wifi"


class Wifi(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    #: Empty for an open network.
    password: str = ""


def saved_wifi(settings: Settings) -> Wifi | None:
    saved = settings.get(_SETTING)
    return msgspec.json.decode(saved, type=Wifi) if saved else None


def save_wifi(settings: Settings, wifi: Wifi | None) -> None:
    settings.put(_SETTING, msgspec.json.encode(wifi).decode() if wifi else "")
