"""Which of the installed mods are on, and the content that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from defilade import folders
from defilade.content.catalogue import Content
from defilade.content.loading import InstalledMod, stack_up
from defilade.content.mods.packages import BASE, installed_paths
from defilade.content.mods.tidying import word
from defilade.content.problems import ContentError, Problem
from defilade.ui.app.source import Source


@dataclass(frozen=True)
class Loadout:
    content: Content
    source: Source  # what did load
    conflicts: tuple[Problem, ...] = ()
    left_out: Mapping[str, tuple[Problem, ...]] = field(default_factory=dict)  # by key


def key_of(path: Path) -> str:
    """What the settings call a mod. It holds no folder, so that moving the game's own does no harm."""
    return f"examples/{path.name}" if path.parent == folders.assets() else path.name


def load(chosen: Sequence[str], given: Source) -> Loadout:
    """The chosen mods, then those of the command line. Whatever does not load is left out; only the base can fail."""
    installed = {key_of(path): path for path in installed_paths()} if chosen else {}
    gone = "it is no longer installed. Put it back, or switch it off."
    faults: dict[str, tuple[Problem, ...]] = {
        key: (Problem(key, None, gone),) for key in chosen if key not in installed
    }
    wanted: dict[str, str | Path] = {key: installed[key] for key in chosen if key in installed}
    wanted |= {str(mod): mod for mod in given.mods}

    def attempt(mods: Sequence[str | Path], settings: Mapping[str, object]) -> Loadout:
        stack = stack_up(mods, settings)
        return Loadout(stack.resolve(), Source(tuple(mods), settings), tuple(stack.conflicts), faults)

    try:
        return attempt(list(wanted.values()), given.settings)
    except ContentError:
        sound = attempt((), {})
    for key, more in [*((key, [mod]) for key, mod in wanted.items()), ("--set", [])]:
        try:
            sound = attempt((*sound.source.mods, *more), {} if more else given.settings)
        except ContentError as error:
            faults[key] = error.problems
    return sound


class InstalledMods:
    """The installed mods, and the orders that they can load in."""

    def __init__(self, installed: Sequence[InstalledMod]) -> None:
        self.mods = {key_of(mod.path): mod for mod in installed}

    def required(self, key: str) -> dict[str, str | None]:
        """Each name that it requires, with the key of the installed mod that answers to it."""
        names = self.mods[key].requires if key in self.mods else ()
        return {name: self._called(word(name)) for name in names if word(name) != BASE}

    def arranged(self, chosen: Sequence[str]) -> list[str]:
        """In that order, but each after all that it requires, which are added if they are missing."""
        order: dict[str, None] = {}
        met: set[str] = set()

        def place(key: str) -> None:
            if key not in met:
                met.add(key)
                for other in filter(None, self.required(key).values()):
                    place(other)
                order[key] = None

        for key in chosen:
            place(key)
        return list(order)

    def without(self, chosen: Sequence[str], key: str) -> list[str]:
        """What requires it goes with it."""
        return [other for other in chosen if key not in self.arranged([other])]

    def _called(self, name: str) -> str | None:
        by_file = (key for key, mod in self.mods.items() if word(mod.path.name).removesuffix(".zip") == name)
        by_name = (key for key, mod in self.mods.items() if word(mod.name) == name)
        return next(by_file, None) or next(by_name, None)
