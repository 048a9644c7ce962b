"""Where templates, messages and static files are: in this package, and in each game's own."""

from pathlib import Path
from typing import Final, Literal

from jinja2 import BaseLoader, FunctionLoader

Kind = Literal["screens", "print", "static"]

SHARED: Final = Path(__file__).parent
#: By the game's name. The server's registry fills it in.
GAME_FOLDERS: Final[dict[str, Path]] = {}


def locate(kind: Kind, name: str) -> Path:
    """A game's files go by its name, a slash and their own. The name is ours, never a user's."""
    shared, (game, _, rest) = SHARED / kind / name, name.partition("/")
    return (
        shared if shared.exists() or game not in GAME_FOLDERS else GAME_FOLDERS[game] / kind / rest
    )


def loader(kind: Kind) -> BaseLoader:
    def load(name: str) -> tuple[str, str, None] | None:
        path = locate(kind, name)
        return (path.read_text("utf-8"), str(path), None) if path.is_file() else None

    return FunctionLoader(load)
