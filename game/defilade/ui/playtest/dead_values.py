"""The rules panel's warnings of changed values that do nothing."""

from defilade.content.catalogue import Content
from defilade.content.forewarning import about_changes
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER
from defilade.ui.hosting.live import Live

LINE = 16


class DeadValues:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._content: Content | None = None  # what the warnings were found in
        self._warnings: dict[str, str] = {}

    def why(self, key: str) -> str:
        """Empty for a value that can matter, or that has not been changed."""
        live = self._live
        if key not in live.changed:
            return ""
        if self._content is not live.content:
            self._content, self._warnings = live.content, about_changes(live.facts.setup, live.changed)
        warning = self._warnings.get(key, "")
        return warning[:1].upper() + warning[1:]

    def height(self, pen: Pen, key: str, width: float) -> float:
        return LINE * len(self._lines(pen, key, width))

    def draw(self, pen: Pen, key: str, x: float, y: float, width: float) -> None:
        for row, line in enumerate(self._lines(pen, key, width)):
            pen.text(line, x, y + LINE * row, 12, AMBER)

    def _lines(self, pen: Pen, key: str, width: float) -> list[str]:
        return list(pen.wrap(why, 12, width)) if (why := self.why(key)) else []
