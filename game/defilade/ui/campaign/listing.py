"""The player's campaigns: go on with one, delete one, or start another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from defilade import folders
from defilade.campaign import words
from defilade.campaign.storage import CampaignFile, backup_of
from defilade.errors import DefiladeError
from defilade.records.archive import Archive, Damaged
from defilade.rules.definition import Colour
from defilade.ui.app import library
from defilade.ui.campaign.creating import NewCampaign
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, TEXT
from defilade.ui.draw.words import sentence
from defilade.ui.scenes.dialogs import Confirm
from defilade.ui.scenes.page import Page, sheet
from defilade.ui.scenes.router import Router


class Campaigns(Page):
    heading = "Campaigns"
    subheading = "Each is saved after every choice."

    def __init__(self, router: Router, enter: Callable[[CampaignFile], None]) -> None:
        super().__init__(router)
        self._enter, self._scroll = enter, self.scroll()
        self.uncovered()

    def uncovered(self) -> None:
        self._entries, self.lines = library.campaigns(), dict[Path, tuple[str, Colour]]()

    def draw_body(self, pen: Pen, box: Box) -> None:
        if self._entries:
            self.offer(pen, "Continue the latest", partial(self.router.open_campaign, self._entries[0].path), main=True)
        self.offer(pen, "New campaign", self._new, main=not self._entries)
        self.footnote(pen, box, f"They are in {folders.campaigns()}")
        x, y, width, _ = inside = sheet(pen, box)
        if not self._entries:
            pen.text("No campaign is under way.", x, y + 12, 15, DIM)
        for entry, top in self._scroll.rows(pen, self._entries, inside, 68):
            path, room = entry.path, width - 104
            if path not in self.lines:
                self.lines[path] = _line(path)
            said, colour = self.lines[path]
            pen.row(path.name, (x, top, room, 62), partial(self.router.open_campaign, path))
            pen.text(path.stem, x + 14, top + 20, 17, TEXT, True, width=room - 190)
            pen.text(library.when(entry), x + room - 14, top + 20, 13, DIM, align="right")
            pen.whole((said,), x + 14, top + 44, room - 28, 13, colour)
            pen.button(
                "Delete…",
                (x + room + 4, top, 100, 62),
                partial(self._delete, path),
                size=13,
                name=f"{path.name}: Delete",
            )

    def _new(self) -> None:
        self.window.push(NewCampaign(self.router, self._enter))

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            library.delete(path)
            library.delete(backup_of(path))
            self.uncovered()

        what = f"“{path.stem}” will be gone for good, with all of its men."
        self.window.push(Confirm(self.window, "Delete it?", what, "Delete", delete))


def _line(path: Path) -> tuple[str, Colour]:
    try:
        return _standing(path), DIM
    except Damaged as damage:
        try:
            return f"It is damaged, and will open from its last good copy.  {_standing(backup_of(path))}", AMBER
        except DefiladeError:
            return sentence(str(damage).removeprefix(f"{path}: ")), FOE
    except DefiladeError as error:
        return sentence(str(error).removeprefix(f"{path}: ")), FOE


def _standing(path: Path) -> str:
    archive = Archive(path, "campaign")
    with archive.reading():
        it = archive.header
        stage = "Finished" if it["stage"] >= it["stages"] else f"Stage {it['stage'] + 1} of {it['stages']}"
        stage += ", in mid-battle" * bool(it["battles"])
        who = f"{it['army']}, the {it['side']} side  ·  {words.counted(it['soldiers'], 'man')}"
        return f"{stage}  ·  {who}  ·  {it['campaign']}, seed {it['seed']}"
