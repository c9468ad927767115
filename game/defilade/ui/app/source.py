"""What the content on screen was loaded from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path


@dataclass(frozen=True)
class Source:
    """`load_setup(battle, load_content(mods, settings))` reads it again."""

    mods: tuple[str | Path, ...] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    battle: str | Path | None = None  # None if no file or scenario has it: a save, or a generated map

    def of(self, battle: str | Path | None) -> "Source":
        return replace(self, battle=battle)
