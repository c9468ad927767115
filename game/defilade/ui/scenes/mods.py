"""The mods screen: what is installed, what is on, in which order, and what is wrong with each."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from defilade import folders
from defilade.content.checking import Report, check
from defilade.content.loading import installed_mods
from defilade.content.problems import Problem
from defilade.rules.definition import Colour
from defilade.ui.app.mods import InstalledMods
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FAINT, FOE, GOOD, TEXT
from defilade.ui.pacing import jobs
from defilade.ui.scenes.lists import Block
from defilade.ui.scenes.page import Page, caption, sheet
from defilade.ui.scenes.router import Router

LIST = 540


class Mods(Page):
    heading = "Mods"
    subheading = "They load from the top down, and the later one wins."

    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self._list, self._text = self.scroll(), self.scroll()
        self.installed: InstalledMods | None = None
        self.selected = ""
        self._checks: dict[str, Future[Report]] = {}
        self._reading = jobs.start("mods", installed_mods)

    def update(self, seconds: float) -> None:
        if not self.installed and self._reading.done():
            self.installed = InstalledMods(self._reading.result())
            self._choose(self.installed.arranged(self._chosen))
            for key in self._chosen:
                self._check(key)
            keys = self._keys(self.installed)
            self._select(
                self.selected if self.selected in keys else next(iter([*self.router.loadout.left_out, *keys]), "")
            )

    def draw_body(self, pen: Pen, box: Box) -> None:
        self.offer(pen, "Read them again", self._read_again if self.installed else None)
        self.footnote(pen, box, f"To install a mod, put its folder or zip in {folders.mods()}")
        x, y, width, height = sheet(pen, (*box[:2], LIST, box[3]))
        details = sheet(pen, (box[0] + LIST + 12, box[1], box[2] - LIST - 12, box[3]))
        if not (installed := self.installed):
            pen.text("Reading the mods…", x, y + 12, 15, DIM)
            return
        caption(pen, f"{len(installed.mods)} installed, {len(self._chosen)} on", x, y + 4)
        for key, top in self._list.rows(pen, self._keys(installed), (x, y + 24, width, height - 24), 60):
            self._draw_row(pen, installed, key, (x, top, width, 55))
        if self.selected:
            self._text.prose(pen, self.describe(installed, self.selected), details)

    def describe(self, installed: InstalledMods, key: str) -> list[Block]:
        mod, loadout = installed.mods.get(key), self.router.loadout
        blocks = [Block(f"{mod.name} {mod.version}" if mod else key, TEXT, True, 20)]
        if mod:
            blocks += [Block(str(mod.path), FAINT, size=12), Block("")]
            blocks += [Block(mod.description), Block("")] if mod.description else []
        for name, other in installed.required(key).items():
            state = "which is not installed" if other is None else "which loads before it"
            blocks.append(Block(f"Requires {name}, {state}.", DIM if other else FOE))
        if needing := [
            installed.mods[other].name for other in self._chosen if key in installed.required(other).values()
        ]:
            blocks.append(Block(f"Required by {', '.join(needing)}.", DIM))
        checking = self._checks.get(key)
        report = checking.result() if checking and checking.done() else Report((), ())
        errors = dict.fromkeys((*self._errors(installed, key), *(report.errors if key not in loadout.left_out else ())))
        groups = (
            ("error", list(errors), FOE), ("conflict", self._conflicts(installed, key), AMBER),
            ("warning", report.warnings, DIM),
        )  # fmt: skip
        for kind, problems, colour in groups:
            if problems:
                blocks += [Block("")] * bool(blocks[-1].words)
                blocks.append(Block(f"{len(problems)} {kind}{'s' * (len(problems) > 1)}".upper(), colour, True, 12))
            for problem in problems:
                file = _within(problem.file, mod.path) if mod else problem.file
                blocks.append(Block(f"{file}, line {problem.line}" if problem.line else file, colour, True, 13))
                blocks.append(Block(problem.message, TEXT, size=13))
        if checking and not any(problems for _, problems, _ in groups):
            blocks.append(Block("No mistakes found.", GOOD) if checking.done() else Block("Checking its maps…", DIM))
        return blocks

    @property
    def _chosen(self) -> list[str]:
        return self.window.settings.mods

    def _keys(self, installed: InstalledMods) -> list[str]:
        return list(dict.fromkeys([*self._chosen, *installed.mods]))

    def _errors(self, installed: InstalledMods, key: str) -> tuple[Problem, ...]:
        """One that is on may lean on another mod without saying so, and then only the whole counts."""
        if key in self._chosen or key not in installed.mods:
            return self.router.loadout.left_out.get(key, ())
        return installed.mods[key].errors

    def _conflicts(self, installed: InstalledMods, key: str) -> list[Problem]:
        """Those that it wins and those that it loses."""
        if key not in installed.mods:
            return []
        places = [f"{installed.mods[key].path}{separator}" for separator in "/\\"]
        return [clash for clash in self.router.loadout.conflicts if any(place in str(clash) for place in places)]

    def _state(self, installed: InstalledMods, key: str) -> tuple[str, Colour]:
        errors, conflicts, on = (
            len(self._errors(installed, key)),
            len(self._conflicts(installed, key)),
            key in self._chosen,
        )
        if key not in installed.mods:
            return "No longer installed", FOE
        if errors:
            return f"{'Left out' if on else 'Broken'}: {errors} error{'s' * (errors > 1)}", FOE
        if (checking := self._checks.get(key)) and checking.done() and checking.result().errors:
            return f"{'Loaded' if on else 'Off'}, with errors in its scenarios", FOE
        if conflicts:
            return f"Loaded, with {conflicts} conflict{'s' * (conflicts > 1)}", AMBER
        if on:
            return "Loaded", GOOD
        return "An example that comes with the game" if installed.mods[
            key
        ].path.parent == folders.assets() else "Off", DIM

    def _draw_row(self, pen: Pen, installed: InstalledMods, key: str, box: Box) -> None:
        x, y, width, height = box
        mod, chosen = installed.mods.get(key), self._chosen
        on, room = key in chosen, width - 212
        pen.row(key, (x, y, width - 160, height), partial(self._select, key), key == self.selected)
        pen.text(str(chosen.index(key) + 1) if on else "", x + 20, y + height / 2, 15, DIM, True, "centre")
        name = (mod.name if mod else key, 15, TEXT if on else DIM, True)
        pen.phrase(x + 40, y + 18, name, (mod.version if mod else "", 12, DIM, False), width=room)
        state, colour = self._state(installed, key)
        pen.text(state, x + 40, y + 38, 12, colour, width=room)
        switch = partial(self._switch, installed, key)
        pen.button(
            "On" if on else "Off", (x + width - 156, y, 76, height), switch, on=on, colour=GOOD, name=f"{key}: on"
        )
        for step, word in ((-1, "Earlier"), (1, "Later")):
            move = (
                partial(self._move, installed, key, step)
                if on and 0 <= chosen.index(key) + step < len(chosen)
                else None
            )
            pen.button(word, (x + width - 76, y + 14.5 * (step + 1), 76, 26), move, size=12, name=f"{key}: {word}")

    def _select(self, key: str) -> None:
        self.selected, self._text.first = key, 0
        self._check(key)

    def _check(self, key: str) -> None:
        """Loading a mod reads none of its maps; this does."""
        if (
            self.installed
            and key in self.installed.mods
            and key not in self._checks
            and not self.installed.mods[key].errors
        ):
            self._checks[key] = jobs.start("check", partial(check, self.installed.mods[key].path))

    def _switch(self, installed: InstalledMods, key: str) -> None:
        before = self._chosen
        after = installed.without(before, key) if key in before else installed.arranged([*before, key])
        if others := [installed.mods[other].name for other in installed.mods if other in {*before} ^ {*after} ^ {key}]:
            why = "off too, for requiring it" if key in before else "on too, because it requires them"
            self.window.notify(f"Switched {why}: {', '.join(others)}.")
        self._choose(after)
        self._select(key)

    def _move(self, installed: InstalledMods, key: str, step: int) -> None:
        order = [other for other in self._chosen if other != key]
        order.insert(self._chosen.index(key) + step, key)
        if installed.arranged(order) == order:
            self._choose(order)
        else:
            self.window.notify("A mod always loads after those that it requires.", AMBER)
        self._select(key)

    def _choose(self, keys: list[str]) -> None:
        if keys != self._chosen:
            self.window.change(mods=keys)
        self.router.reload()

    def _read_again(self) -> None:
        self.installed, self._checks, self._reading = None, {}, jobs.start("mods", installed_mods)


def _within(file: str, mod: Path) -> str:
    return file.removeprefix(str(mod)).lstrip("/\\") or mod.name if Path(file).is_relative_to(mod) else file
