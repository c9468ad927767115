"""Changed settings, written out as a mod."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from defilade.content.loading import load_content, with_settings
from defilade.content.mods.documents import split_key
from defilade.content.mods.layering import merged
from defilade.content.mods.packages import BASE, FORMAT, MANIFEST, find_mod
from defilade.content.mods.tidying import word
from defilade.drafts import all_or_none
from defilade.errors import DefiladeError
from defilade.records.writing import check_writable, write_file


def export_mod(
    folder: str | Path, name: str, settings: Mapping[str, object], mods: Sequence[str | Path] = (),
    started_with: Mapping[str, object] | None = None,
) -> Path:  # fmt: skip
    """Into a new or empty folder, and only if it loads. It gives the rules that were played.

    `settings` were changed during a battle, which began with `mods` and the settings `started_with`.
    """
    started_with = started_with or {}
    folder, required = Path(folder), [find_mod(mod).id for mod in mods]
    if not (settings or started_with):
        raise DefiladeError("Nothing has been changed, so there is no mod to export. Change a rule first.")
    if word(name) in ("", BASE, *required):
        raise DefiladeError(f"The mod cannot be called {name!r}. Give it a name of its own.")
    check_writable(folder / MANIFEST)
    if folder.is_dir() and any(folder.iterdir()):
        raise DefiladeError(f"{folder}: it already holds files. Choose a new or empty folder.")
    played = with_settings(load_content(mods, started_with), settings)
    settings = {key: value for key, value in started_with.items() if key not in settings} | dict(settings)
    # A mod's change passes on to the entries that extend that one, and a change during a battle does not.
    kept = _differences(played.model_dump(by_alias=True), load_content(mods, settings).model_dump(by_alias=True))
    manifest = {"name": name, "version": "1.0", "format": FORMAT, "description": f"Changes {', '.join(settings)}."}
    try:
        files = {
            "changes.toml": tomli_w.dumps(merged(_tables(settings), kept)).encode(),
            MANIFEST: tomli_w.dumps(manifest | ({"requires": required} if required else {})).encode(),
        }
    except (TypeError, ValueError) as error:
        raise DefiladeError(f"These settings cannot be written as TOML ({error}). Give each a value.") from None
    with tempfile.TemporaryDirectory() as trial:
        for file, data in files.items():
            write_file(Path(trial, file), data)
        load_content([*mods, trial])
    with all_or_none(folder):
        for file, data in files.items():
            write_file(folder / file, data)
    return folder


def _differences(wanted: dict[str, Any], found: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _differences(value, found[key]) if isinstance(value, dict) and isinstance(found.get(key), dict) else value
        for key, value in wanted.items()
        if value is not None and value != found.get(key)
    }


def _tables(settings: Mapping[str, object]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for key, value in settings.items():
        nested: Any = value
        for part in reversed(split_key(key)):
            nested = {word(part): nested}
        tables = merged(tables, nested)
    return tables
