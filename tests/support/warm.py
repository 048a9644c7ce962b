"""What every server would load for itself, loaded once in the process that they are forked from."""

import gc
import pkgutil
from functools import cache

from tablee_server import registry  # noqa: F401 - it finds the games' folders
from tablee_server.cli import serve  # noqa: F401
from tablee_server.web import routes
from tablee_server.web.routes import assets
from tablee_templates.environment import environment
from tablee_templates.folders import GAME_FOLDERS, SHARED
from tablee_templates.messages import LANGUAGES, messages

for resource in pkgutil.iter_modules(routes.__path__):
    pkgutil.resolve_name(f"{routes.__name__}.{resource.name}")
assets.latin_nunito = cache(assets.latin_nunito)
assets.latin_nunito()
for language in LANGUAGES:
    messages(language)
for prefix, folder in {"": SHARED, **{f"{game}/": f for game, f in GAME_FOLDERS.items()}}.items():
    for path in (folder / "screens").rglob("*.html"):
        environment().get_template(prefix + path.relative_to(folder / "screens").as_posix())
gc.freeze()
