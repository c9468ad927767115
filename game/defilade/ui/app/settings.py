"""The player's choices, kept in one versioned file."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from defilade import folders
from defilade.content.limits import MB
from defilade.content.problems import shown
from defilade.errors import DefiladeError
from defilade.records.writing import write_file

FORMAT = 1
Volume = Annotated[float, Field(ge=0, le=1)]


class Settings(BaseModel):
    # What a later release added is carried along, so that going back to this one loses none of it.
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    ui_scale: Annotated[float, Field(ge=0.5, le=2)] = 1  # times the size that suits the window
    fullscreen: bool = False
    window: tuple[Annotated[int, Field(ge=1, le=16384)], Annotated[int, Field(ge=1, le=16384)]] | None = None
    master: Volume = 0.8
    effects: Volume = 1
    ambience: Volume = 0.7
    pause_on_contact: bool = False
    pause_on_casualty: bool = False
    shake: bool = True  # of the field, by a heavy blast
    autosave_seconds: Annotated[int, Field(ge=0, le=86_400)] = 120  # 0 saves only on quitting
    keys: dict[str, str] = Field(default_factory=dict)  # by action, those that differ from the game's own
    mods: list[str] = Field(default_factory=list)  # folder and zip names, in load order

    def save(self) -> None:
        write_file(path(), (json.dumps({"format": FORMAT, **self.model_dump()}, indent=2) + "\n").encode())


def path() -> Path:
    return folders.settings() / "settings.json"


def load() -> tuple[Settings, str]:
    """With what the player must be told. A file with a fault is set aside, and whatever is sound in it is used."""
    try:
        with path().open("rb") as file:
            stored = json.loads(file.read(MB))
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), ""
    except OSError as error:
        return _mended(Settings(), f"cannot be read ({error.strerror}), so the defaults are in use")
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        return _mended(Settings(), "is damaged or cut short, so the defaults are in use")
    with suppress(ValidationError):  # a `format` that is no number says nothing against the other values
        if TypeAdapter(float).validate_python(stored.pop("format", FORMAT)) > FORMAT:
            return _mended(Settings(), "comes from a later Defilade, so the defaults are in use")
    try:
        return Settings.model_validate(stored), ""
    except ValidationError as error:
        wrong = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors() if fault["loc"])
    sound = {key: value for key, value in stored.items() if wrong and key not in wrong}
    found = ", ".join(f"{key} = {shown(stored.get(key))}" for key in list(wrong)[:4])
    return _mended(Settings.model_validate(sound), f"has values that cannot be used ({found}), which were reset")


def _mended(settings: Settings, fault: str) -> tuple[Settings, str]:
    message = f"The settings file {path()} {fault}."
    try:
        names = (path().with_name(f"settings.old-{copy}.json") for copy in count(1))
        aside = next(name for name in names if not name.exists())
        path().rename(aside)
        message += f" It is kept as {aside.name}."
        settings.save()
    except (OSError, DefiladeError):
        pass  # the next change of a setting says that the folder cannot be written
    return settings, message
