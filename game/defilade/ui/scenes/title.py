"""The title screen."""

from functools import partial

from defilade.content import menu
from defilade.records.archive import release
from defilade.ui.app import library
from defilade.ui.app.window import Scene
from defilade.ui.draw.pen import Action, Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FAINT, FOE, RULE, TEXT
from defilade.ui.pacing import warming
from defilade.ui.scenes.router import Router

LEFT, WIDTH = 64, 372


class Title(Scene):
    def __init__(self, router: Router) -> None:
        super().__init__(router.window)
        self._router, self._seconds = router, 0.0
        self.uncovered()

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def uncovered(self) -> None:
        self._latest = max(library.saves() + library.campaigns(), key=lambda entry: entry.written, default=None)
        self.tagline = menu.tagline(self._router.loadout.source.mods)

    def press(self, action: str) -> None:
        if action == "begin":
            (self._continue() or self._router.campaigns)()

    def draw(self, pen: Pen) -> None:
        router = self._router
        router.scenery.draw(pen, self._seconds, LEFT + WIDTH)
        y = max(0.0, (pen.height - 720) * 0.45)
        pen.text("D E F I L A D E", LEFT, y + 72, 52, TEXT, True)
        pen.fill((LEFT + 2, y + 112, 56, 3), AMBER)
        for index, line in enumerate(pen.wrap(self.tagline, 14, WIDTH - 40)[:3]):
            pen.text(line, LEFT + 2, y + 136 + 20 * index, 14, DIM)
        y += 188
        for label, detail, action in self._entries():
            lit = self._point_at(pen, label, (LEFT - 14, y, WIDTH + 14, 54), action)
            pen.text(label, LEFT + 2, y + 19, 22, AMBER if lit else TEXT if action else FAINT, True)
            pen.text(detail, LEFT + 2, y + 41, 12, DIM if action else FAINT, width=WIDTH - 12)
            y += 56
        pen.fill((LEFT + 2, y + 10, WIDTH - 2, 1), RULE)
        lesser: dict[str, Action] = {
            "Saves": router.saves, "Replays": router.replays,
            "Drills": partial(router.scenarios, drills=True), "Mods": router.mods,
            "Settings": router.options, "Help": router.help, "Quit": self.window.quit,
        }  # fmt: skip
        for index, (label, action) in enumerate(lesser.items()):
            x, top = LEFT - 14 + index % 3 * (WIDTH + 14) / 3, y + 20 + index // 3 * 40
            lit = self._point_at(pen, label, (x, top, (WIDTH + 14) / 3 - 2, 38), action)
            broken = label == "Mods" and router.loadout.left_out
            pen.text(label, x + 16, top + 19, 16, AMBER if lit else FOE if broken else TEXT, True)
        mods = len(router.loadout.source.mods)
        loaded = f", with {mods} mod{'s' * (mods > 1)}" if mods else ""
        pen.text(f"Version {release()}{loaded}", LEFT + 2, pen.height - 32, 12, DIM)
        if (kernels := warming.progress()).compiling:
            words = f"Compiling for this computer: {kernels.share:.0%}. Later starts are quick."
            width = pen.measure(words, 12) + 20
            pen.box((pen.width - 22 - width, pen.height - 44, width, 24), alpha=214)
            pen.text(words, pen.width - 32, pen.height - 32, 12, DIM, align="right")

    def _point_at(self, pen: Pen, name: str, box: Box, action: Action | None) -> bool:
        lit = pen.hot(name, box, action) and action is not None
        if lit:
            pen.box(box, TEXT, 22)
            pen.fill((*box[:2], 3, box[3]), AMBER)
        return lit

    def _continue(self) -> Action | None:
        if not self._latest:
            return None
        path = self._latest.path
        return partial(self._router.open_campaign if path.suffix == ".campaign" else self._router.load, path)

    def _entries(self) -> list[tuple[str, str, Action | None]]:
        router, latest = self._router, self._latest
        return [
            ("Campaign", "A platoon's tour, with men who carry each battle into the next", router.campaigns),
            (
                "Continue",
                f"{latest.path.stem}  ·  {library.when(latest)}" if latest else "No battle is under way",
                self._continue(),
            ),
            ("Tutorial", "Learn by doing, in about five minutes", router.tutorial),
            ("Scenarios", "From a sniper team to a platoon, on either side", router.scenarios),
            ("Quick battle", "Any map or a new one, with the forces that you choose", router.quick_battle),
            (
                "Sandbox",
                "Place men, command both sides and change the rules",
                partial(router.quick_battle, sandbox=True),
            ),
        ]
