"""Content loaded again whenever one of its files is saved. It needs no window."""

import atexit
import logging
import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import numpy as np
import watchfiles

from defilade.content.catalogue import NOT_RULES, Content, Setup
from defilade.content.checking import ScenarioLint, check
from defilade.content.files import folders_read
from defilade.content.loading import load_content
from defilade.content.problems import ContentError, Problem
from defilade.content.setups import load_setup
from defilade.rules.definition import SIDES

Change = Literal["nothing", "numbers", "forces", "map"]

_SUFFIXES = {".toml", ".zip", ".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".json", ".xml"}
_SUFFIXES |= {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"}
_QUIET_MS = 150  # an editor saves in several steps; loading waits until they have stopped for this long


@dataclass(frozen=True, slots=True)
class Reloaded:
    """`change` is the gravest since the last one: `numbers` can go into a running battle, while `forces` (or anything
    else in the scenario) and `map` need a restart. `nothing` means that a mistake was undone.
    """

    content: Content
    setup: Setup | None
    change: Change


@dataclass(frozen=True, slots=True)
class Broken:
    """The files as they stand do not load. The last good content stays in use."""

    problems: tuple[Problem, ...]


class Watcher:
    """Give it what was loaded, and the `mods`, `settings` and `battle` that it was loaded from.

    Where the system cannot watch files, it stops by itself and says why in `failure`.
    """

    def __init__(
        self, loaded: Content | Setup, mods: Sequence[str | Path] = (), settings: Mapping[str, object] | None = None,
        battle: str | Path | None = None, lints: Sequence[ScenarioLint] = (),
    ) -> None:  # fmt: skip
        self._mods, self._settings, self._battle, self._lints = tuple(mods), dict(settings or {}), battle, lints
        self._good = loaded
        self._broken: Broken | None = None
        self._latest: Broken | tuple[Content, Setup | None] | None = None
        self._folders: set[Path] = set()
        self._lock, self._stop = threading.Lock(), threading.Event()
        self.failure: str | None = None
        self.ready = threading.Event()  # set once saves are being noticed, or never will be
        self._thread = threading.Thread(target=self._run, name="content watcher", daemon=True)
        self._thread.start()
        atexit.register(self.close)  # a thread that is inside the native watcher at exit can abort the process

    def poll(self) -> Reloaded | Broken | None:
        """The news since the last call, if any. It never waits."""
        with self._lock:
            latest, self._latest = self._latest, None
        if latest is None or latest == self._broken:
            return None
        if isinstance(latest, Broken):
            self._broken = latest
            return latest
        content, setup = latest
        change, mended = _change(self._good, setup or content), self._broken is not None
        self._good, self._broken = setup or content, None
        return Reloaded(content, setup, change) if mended or change != "nothing" else None

    def close(self) -> None:
        self._stop.set()
        self._thread.join()
        atexit.unregister(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        try:
            self._load()  # to learn which folders it reads
            while not self._stop.is_set():
                try:
                    self._watch()
                except FileNotFoundError:  # a folder went just as its watch began
                    self._stop.wait(0.5)
        except Exception as error:  # out of watches, say. The game goes on without reloading.
            logging.getLogger(__name__).debug("Watching stopped", exc_info=True)
            self.failure = f"Saved files will not be reloaded ({error})."
        finally:
            self.ready.set()

    def _watch(self) -> None:
        """Until the folders to watch are other ones. Files are never watched, since editors replace them."""
        folders = self._present()
        batches = watchfiles.watch(
            *folders, watch_filter=None, step=_QUIET_MS, stop_event=self._stop, rust_timeout=2 * _QUIET_MS,
            yield_on_timeout=True, recursive=False, ignore_permission_denied=True,
        )  # fmt: skip
        for count, changes in enumerate(batches):
            paths = {Path(path) for _, path in changes}
            if count == 0 or paths & folders or any(map(_matters, paths)):  # the first covers the time before watching
                self._load()
                if paths & folders or self._present() != folders:
                    return
            self.ready.set()

    def _present(self) -> set[Path]:
        """A folder that has gone is watched for from the nearest one above it."""
        return {next(filter(os.path.isdir, (folder, *folder.parents)), folder) for folder in self._folders}

    def _load(self) -> None:
        latest: Broken | tuple[Content, Setup | None]
        with folders_read(self._folders):
            try:
                content = load_content(self._mods, self._settings)
                setup = None if self._battle is None else load_setup(self._battle, content)
                self._lint(setup)
                latest = content, setup
            except ContentError as error:
                latest = Broken(error.problems)
            except OSError as error:  # it went while it was being read, so another load will follow
                latest = Broken((Problem(str(error.filename), None, f"it cannot be read ({error.strerror})."),))
        with self._lock:
            self._latest = latest

    def _lint(self, setup: Setup | None) -> None:
        """Only `check` knows the lines to blame, and it is slower, so it runs once a lint has found something."""
        if setup and self._battle and any(any(lint(setup.scenario.model_dump(), setup)) for lint in self._lints):
            raise ContentError(check(self._battle, self._mods, self._settings, self._lints).errors)


def _matters(path: Path) -> bool:
    return not path.name.startswith((".", "~$")) and (path.suffix.lower() in _SUFFIXES or os.path.isdir(path))  # noqa: PTH112


def _change(old: Content | Setup, new: Content | Setup) -> Change:
    before, after = (each.content if isinstance(each, Setup) else each for each in (old, new))
    if isinstance(old, Setup) and isinstance(new, Setup):
        grids = (old.map.kinds, new.map.kinds), (old.map.elevation, new.map.elevation)
        if _ground(old) != _ground(new) or not all(np.array_equal(*pair) for pair in grids):
            return "map"
        # Men may be carrying anything that was defined, so nothing can be taken away in mid-battle.
        tables = [kind for kind in Content.model_fields if kind not in ("rules", *NOT_RULES)]
        if _forces(old) != _forces(new) or any(getattr(before, k).keys() - getattr(after, k).keys() for k in tables):
            return "forces"
    return "nothing" if before.model_dump() == after.model_dump() else "numbers"


def _ground(setup: Setup) -> object:
    terrains = [(name, setup.content.terrain[name]) for name in setup.map.legend]
    return terrains, setup.map.open_ground, setup.map.layout, setup.map.art


def _forces(setup: Setup) -> object:
    """The scenario, and every faction, unit and role that it brings."""
    content, forces = setup.content, [setup.scenario.force(side) for side in SIDES]
    waiting = [entry.unit for force in forces for entry in force.units] + [unit.id for unit in setup.map.layout.units]
    brought = {}
    while waiting:
        if (name := waiting.pop()) not in brought:
            unit = content.units.get(name)
            brought[name] = unit, content.roles.get(name)
            waiting += [*unit.men, *unit.units] if unit else []
    return setup.scenario, [content.factions[force.faction] for force in forces], brought
