"""A class. Its commands change its list, or stand for ordinary commands at its tables."""

from typing import Final

from tablee_server.app.classes.commands.command import ClassCommand
from tablee_server.engine.definition import commands_in
from tablee_server.engine.fields import decode_by_type

CLASS_COMMANDS: Final[dict[object, type[ClassCommand]]] = {
    kind.__struct_config__.tag: kind for kind in commands_in(__name__, ClassCommand)
}


def read_class_command(body: object) -> ClassCommand:
    return decode_by_type(CLASS_COMMANDS, body, if_unknown="unknown_class_command")
