"""The sandbox: men placed and moved at will, either side commanded, and the fog lifted."""

from functools import partial

import pygame

from defilade.ai.levels import LEVELS, default_level
from defilade.content.catalogue import Setup
from defilade.errors import DefiladeError
from defilade.rules.definition import SIDES, Point, Side, enemy_of
from defilade.sim.interface.edits import Place, Shift
from defilade.terrain.ground import heading
from defilade.ui.draw import dashes, marks, words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, CARD, DIM, FOE, FRIEND, HOVER, INK, TEXT
from defilade.ui.draw.widgets import Chip, Scroller, chips, keyed, keyed_width
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hosting.live import Live
from defilade.ui.hud.dock import Panel
from defilade.ui.orders import aids
from defilade.ui.viewer import Viewer

LABELS = 62  # the width of the captions' column


class Sandbox(Panel):
    action, title = "sandbox", "Sandbox"

    def __init__(self, scene: Viewer, live: Live) -> None:
        self._scene, self._live = scene, live
        self._seated = dict(live.facts.ai)  # those who get their sides back
        self.side: Side = "blue"  # of the next man placed
        self.role: str | None = None  # while men are being placed
        self.lifting = False  # while men are being picked up
        self.held: int | None = None
        self._down: Point | None = None  # the place where the mouse button went down
        self._grabbed = False  # that press picked him up
        self._list = Scroller()

    def opened(self) -> None:
        self._put_down()
        if not self._live.sandbox:
            self._seated, self._live.sandbox, self._scene.playback.paused = dict(self._live.facts.ai), True, True

    def scroll(self, notches: int) -> None:
        self._list.scroll(3 * notches)

    def press(self, action: str) -> bool:
        if action == "pick-up":
            self._lift()
        elif action == "menu" and (self.role or self.lifting):
            self._put_down()
        else:
            return False
        return True

    def point(self, event: pygame.Event) -> bool:
        """A man is placed by a click, and moved by a drag or by two clicks. A drag from the place faces him."""
        scene = self._scene
        if not (self.role or self.lifting) or event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return False
        if event.button == 3 and event.type == pygame.MOUSEBUTTONDOWN:
            self._put_down()
        elif event.button == 1 and event.type == pygame.MOUSEBUTTONDOWN:
            self._down, self._grabbed = scene.camera.place(event.pos), self.lifting and self.held is None
            if self._grabbed and (man := scene.frame.man_at(event.pos)):
                self.held = man.state.id
        elif event.button == 1 and self._down:
            start, self._down = self._down, None
            end = (
                scene.camera.place(event.pos) if scene.picking.dragged(scene.camera.pixel(*start), event.pos) else None
            )
            if not self._grabbed:
                self._drop(start, end)
            elif end and scene.camera.area.collidepoint(event.pos):
                self._drop(end, None)
        else:
            return False
        return True

    def draw_on_field(self, pen: Pen, frame: FrameState) -> None:
        mouse, held = self._scene.mouse, frame.men.get(-1 if self.held is None else self.held)
        if not mouse or not (self.role or self.lifting):
            return
        at = frame.camera.pixel(*self._down) if self._down and not self._grabbed else mouse
        if held:
            dashes.line(pen.screen, [held.pixel, at], TEXT, 1.4 * pen.scale, 5 * pen.scale)
        if held or self.role:
            friend = held.friend if held else self.side == frame.friend
            marks.stamp(pen.screen, marks.base(friend, frame.radius), at, 190)
        if self._scene.picking.dragged(at, mouse):
            dashes.line(pen.screen, [at, mouse], FRIEND, 2.4 * pen.scale, 6 * pen.scale)
            marks.stamp(
                pen.screen, marks.arrow(round(11 * pen.scale), FRIEND, marks.turn_of(*heading(at, mouse))), mouse
            )
        what = "Place him; drag to face him" if self.role else "Put him down" if held else "Pick a man up"
        aids.hint(frame, mouse, f"{what}. Right-click stops")

    def draw_panel(self, pen: Pen, frame: FrameState, box: Box) -> None:
        (x, y, width, height), setup, live = box, frame.view.setup, self._live
        names = {side: words.short_army(setup, side) for side in SIDES}
        eyes = [Chip(names[side], partial(self._look, side), side == live.eyes, f"eyes {side}") for side in SIDES]
        eyes.append(Chip("Nothing hidden", partial(self._look, None), not live.eyes, "eyes all"))
        rows = [("Seen by", eyes), *((names[side], self._commanders(setup, side)) for side in SIDES)]
        top = y
        for label, row in rows:
            pen.text(label.upper(), x, top + 12, 11, DIM, True, width=LABELS - 4)
            top = chips(pen, row, x + LABELS, top, width - LABELS, pad=9)[0]
        keyed(pen, "eyes", "Next", (x + width - 72, y, 72, 24), partial(self._scene.press, "eyes"))
        left = x
        for action, label in (("step", "One tick"), ("pick-up", "Move men")):
            wide, on = keyed_width(pen, action, label), action == "pick-up" and self.lifting
            keyed(pen, action, label, (left, top + 2, wide, 26), partial(self._scene.press, action), on=on)
            left += wide + 4
        pen.text(f"Tick {frame.view.tick}", left + 4, top + 15, 12, DIM)
        pen.button("Switch off", (x + width - 80, top + 2, 80, 26), self._leave, size=12, name="leave sandbox")
        pen.text("PLACE", x, top + 52, 11, DIM, True)
        row = [Chip(names[side], partial(self._enlist, side), side == self.side, f"place {side}") for side in SIDES]
        top = chips(pen, row, x + LABELS, top + 40, width - LABELS)[0]
        roles = _roles(setup, self.side)
        for role, place in self._list.rows(pen, roles, lambda _: 24, (x, top, width, y + height - top - 22)):
            self._draw_role(pen, frame, role, place)
        pen.text("Select men of either side, and order them as usual.", x, y + height - 6, 12, DIM)

    def _draw_role(self, pen: Pen, frame: FrameState, id_: str, box: Box) -> None:
        (x, y, width, _), role, on = box, frame.content.roles[id_], id_ == self.role
        hovered = pen.hot(f"role {id_}", (x, y, width, 22), partial(self._choose, id_))
        pen.box((x, y, width, 22), AMBER if on else HOVER if hovered else CARD)
        weapon = frame.content.weapons.get(role.weapon or "")
        end = pen.text(id_, x + width - 8, y + 11, 11, INK if on else DIM, align="right", width=width / 2)
        runs = (
            (role.name, 12, INK if on else TEXT, True),
            (weapon.name if weapon else "", 12, INK if on else DIM, False),
        )
        pen.phrase(x + 8, y + 11, *runs, width=end - x - 14)

    def _commanders(self, setup: Setup, side: Side) -> list[Chip]:
        levels, now = (None, *LEVELS, *["script"] * bool(setup.scenario.force(side).script)), self._live.facts.ai[side]
        return [
            Chip((level or "you").title(), partial(self._seat, side, level), level == now, f"{side} {level or 'you'}")
            for level in levels
        ]

    def _seat(self, side: Side, level: str | None) -> None:
        if level != self._live.facts.ai[side]:
            self._live.hand_over(side, level)

    def _look(self, eyes: Side | None) -> None:
        if eyes != self._live.eyes:
            self._live.look(eyes)
            self._scene.jumped()

    def _leave(self) -> None:
        """The sides go back to those who had them. Of two that the player had, he keeps the one on screen."""
        live, other = self._live, enemy_of(self._scene.friend)
        seated = {side: was for side, was in self._seated.items() if isinstance(was, str | None)}
        if not any(self._seated.values()):
            seated[other] = default_level(live.facts.setup, other)
        for side, level in seated.items():
            self._seat(side, level)
        live.sandbox, self._scene.dock.open = False, None
        self._look(live.facts.player)

    def _enlist(self, side: Side) -> None:
        self.side, self._list.first = side, 0

    def _choose(self, role: str) -> None:
        again = role == self.role
        self._put_down()
        self.role = None if again else role

    def _lift(self) -> None:
        again = self.lifting
        self._put_down()
        self.lifting = not again

    def _put_down(self) -> None:
        self.role, self.lifting, self.held, self._down = None, False, None, None

    def _drop(self, at: Point, facing: Point | None) -> None:
        try:
            if self.role:
                self._live.edit(Place(side=self.side, role=self.role, at=at, facing=facing))
                if self._live.eyes not in (None, self.side):  # or he would vanish as he was placed
                    self._look(None)
            elif self.held is not None:
                self._live.edit(Shift(man=self.held, to=at, facing=facing))
                self.held = None
        except DefiladeError as error:
            self._scene.window.notify(str(error), FOE)


def _roles(setup: Setup, side: Side) -> list[str]:
    """All of them, with those in the side's own uniform first."""
    content = setup.content
    worn, waiting = set(), [content.factions[setup.scenario.force(side).faction].squad]
    while waiting:
        if unit := content.units.get(name := waiting.pop()):
            waiting += unit.units
        worn |= {content.roles[role].uniform for role in (unit.men if unit else [name])}
    return sorted(content.roles, key=lambda role: content.roles[role].uniform not in worn)
