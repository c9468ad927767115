"""Where the game's own files and the user's files live. Nothing here creates a folder."""

import os
import re
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("defilade", appauthor=False)
_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "data" if (_PACKAGE / "data" / "assets").is_dir() else _PACKAGE.parents[1]


def assets() -> Path:
    """The base mod and the example mods."""
    return _BUNDLED / "assets"


def base_mod() -> Path:
    return assets() / "base"


def base_tileset() -> Path:
    return base_mod() / "terrain.tsx"


def maps() -> Path:
    """The bundled maps and their scenarios."""
    return _BUNDLED / "maps"


def mods() -> Path:
    """The mods that the user has installed."""
    return (_home() or _PLATFORM.user_data_path) / "mods"


def saves() -> Path:
    return (_home() or _PLATFORM.user_data_path) / "saves"


def player_maps() -> Path:
    return saves().with_name("maps")


def replays() -> Path:
    return (_home() or _PLATFORM.user_data_path) / "replays"


def campaigns() -> Path:
    return saves().with_name("campaigns")


def settings() -> Path:
    """The folder for the user's settings."""
    return _home() or _PLATFORM.user_config_path


def cache() -> Path:
    """Whatever can be made again."""
    home = _home()
    return home / "cache" if home else _PLATFORM.user_cache_path


def expanded(path: str | Path) -> str:
    """With `~` as the home folder, which a shell leaves alone in `--save=~/a.save`. `~a.save` is a plain name."""
    text = os.fspath(path)
    return os.path.expanduser(text) if re.match(r"~($|.*[/\\])", text) else text  # noqa: PTH111 (keeps a last slash)


def _home() -> Path | None:
    """`DEFILADE_HOME` puts all of the user's folders in one place."""
    home = os.environ.get("DEFILADE_HOME")
    return Path(home).expanduser() if home else None
