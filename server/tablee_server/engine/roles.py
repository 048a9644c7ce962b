"""Who keeps the bank, and which devices host or are shared."""

from typing import Any

from tablee_events.table import (
    BankerAppointed,
    DeviceAssigned,
    DeviceRole,
)
from tablee_projections.roster import is_computer_device
from tablee_server.engine.command import (
    ALWAYS,
    Command,
    Draft,
    Right,
    Scene,
)
from tablee_server.engine.fields import Word
from tablee_server.errors import Refusal


class AppointBanker(Command[Any], frozen=True, tag="appoint_banker"):
    """Hand the bank to a seat; with no seat, take it back."""

    right = Right.HOST
    during = ALWAYS

    def check(self, scene: Scene[Any]) -> None:
        if self.seat in scene.roster.computers:
            raise Refusal("computer_no_banker")

    def apply(self, draft: Draft[Any]) -> None:
        draft.emit(BankerAppointed(self.seat))
        draft.reconsider()


class AssignDevice(Command[Any], frozen=True, tag="assign_device"):
    """Give a role to a device, or to the one that holds `seat`; with no role, take it away."""

    right = Right.HOST
    during = ALWAYS

    device: Word | None = None
    role: DeviceRole | None = None

    def _device(self, scene: Scene[Any]) -> str:
        device = self.device or scene.roster.seat(scene.seat).device
        if device is None:
            raise Refusal("no_device", seat=scene.seat)
        return device

    def check(self, scene: Scene[Any]) -> None:
        if self._device(scene) == scene.actor.device:
            raise Refusal("own_role")
        if is_computer_device(self._device(scene)):
            raise Refusal("computer_device")

    def apply(self, draft: Draft[Any]) -> None:
        draft.emit(DeviceAssigned(self._device(draft), self.role))


COMMANDS = (AppointBanker, AssignDevice)
