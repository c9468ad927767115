"""Changed settings, written out as a mod."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from defilade.content.loading import load_content
from defilade.content.mods.documents import split_key
from defilade.content.mods.layering import merged
from defilade.content.mods.packages import BASE, FORMAT, MANIFEST, find_mod
from defilade.content.mods.tidying import word
from defilade.errors import DefiladeError
from defilade.records.writing import check_writable, write_file


def export_mod(folder: str | Path, name: str, settings: Mapping[str, object], mods: Sequence[str | Path] = ()) -> Path:
    """Into a new or empty folder, and only if it loads. It requires the `mods` that the settings were made on."""
    folder, required = Path(folder), [find_mod(mod).id for mod in mods]
    if not settings:
        raise DefiladeError("Nothing has been changed, so there is no mod to export. Change a rule first.")
    if word(name) in ("", BASE, *required):
        raise DefiladeError(f"The mod cannot be called {name!r}. Give it a name of its own.")
    check_writable(folder / MANIFEST)
    if folder.is_dir() and any(folder.iterdir()):
        raise DefiladeError(f"{folder}: it already holds files. Choose a new or empty folder.")
    load_content(mods, settings)  # so that a mistake is named by its key, and not by a line of a passing file
    manifest = {"name": name, "version": "1.0", "format": FORMAT, "description": f"Changes {', '.join(settings)}."}
    try:
        files = {
            "changes.toml": tomli_w.dumps(_tables(settings)).encode(),
            MANIFEST: tomli_w.dumps(manifest | ({"requires": required} if required else {})).encode(),
        }
    except (TypeError, ValueError) as error:
        raise DefiladeError(f"These settings cannot be written as TOML ({error}). Give each a value.") from None
    with tempfile.TemporaryDirectory() as trial:
        for file, data in files.items():
            write_file(Path(trial, file), data)
        load_content([*mods, trial])
    for file, data in files.items():
        write_file(folder / file, data)
    return folder


def _tables(settings: Mapping[str, object]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for key, value in settings.items():
        nested: Any = value
        for part in reversed(split_key(key)):
            nested = {word(part): nested}
        tables = merged(tables, nested)
    return tables
