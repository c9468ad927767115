"""The saves or the replays: open one, name it or delete it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from defilade import folders
from defilade.ui.app import library
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import DIM, TEXT
from defilade.ui.scenes.dialogs import Ask, Confirm
from defilade.ui.scenes.page import Page, sheet
from defilade.ui.scenes.router import Router


class Files(Page):
    def __init__(self, router: Router, heading: str, folder: Path, suffix: str, open_: Callable[[Path], None]) -> None:
        super().__init__(router)
        self.heading, self._folder, self._suffix, self._open = heading, folder, suffix, open_
        self.subheading = f"The newest {library.KEPT[suffix]} automatic ones are kept. Name one to keep it for good."
        self._scroll, self._entries = self.scroll(), library.newest_first(folder, suffix)

    @classmethod
    def of_saves(cls, router: Router) -> "Files":
        return cls(router, "Saves", folders.saves(), ".save", router.load)

    @classmethod
    def of_replays(cls, router: Router) -> "Files":
        return cls(router, "Replays", folders.replays(), ".replay", router.watch)

    def uncovered(self) -> None:
        self._entries = library.newest_first(self._folder, self._suffix)

    def draw_body(self, pen: Pen, box: Box) -> None:
        self.footnote(pen, box, f"They are in {self._folder}")
        x, y, width, _ = inside = sheet(pen, box)
        if not self._entries:
            how = "Quitting a battle saves it." if self._suffix == ".save" else "Every finished battle leaves one."
            pen.text(f"No {self.heading.lower()} yet. {how}", x, y + 12, 15, DIM)
        for entry, top in self._scroll.rows(pen, self._entries, inside, 46):
            path, room = entry.path, width - 208
            pen.row(path.name, (x, top, room, 42), partial(self._open, path))
            pen.text(path.stem, x + 14, top + 21, 15, TEXT, not library.is_automatic(path), width=room - 190)
            pen.text(library.when(entry), x + room - 14, top + 21, 13, DIM, align="right")
            for slot, (verb, action) in enumerate((("Name", self._name), ("Delete", self._delete))):
                at = (x + room + 4 + slot * 104, top, 100, 42)
                pen.button(f"{verb}…", at, partial(action, path), size=13, name=f"{path.name}: {verb}")

    def _name(self, path: Path) -> None:
        def rename(name: str) -> None:
            library.rename(path, name)
            self.uncovered()

        self.window.push(Ask(self.window, "Its new name", path.stem.partition(", autosave")[0], "Keep", rename))

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            library.delete(path)
            self.uncovered()

        self.window.push(Confirm(self.window, "Delete it?", f"“{path.stem}” will be gone for good.", "Delete", delete))
