"""A card for each man, saying what he is doing and why. Teams that do not fit fold into one card, which opens."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import pygame

from defilade.rules.definition import Colour, Point
from defilade.sim.interface.views import Soldier
from defilade.ui.draw import emblems, marks, words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, CARD, CHOSEN, DIM, FAINT, FOE, FRIEND, HOVER, INK, PANEL, SAGE, TEXT
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.men import picture
from defilade.ui.field.soldier_badges import BARS
from defilade.ui.hud.cached_panel import CachedPanel
from defilade.ui.hud.layout import BOTTOM
from defilade.ui.hud.roll import Roll
from defilade.ui.input.selection import Team
from defilade.ui.pacing.image_cache import ImageCache

HEIGHT = 120
WIDE, NARROW = 138, 96  # a man's card, with its gap
ROOMY = 118  # a card this wide has a portrait
FACE, SMALL_FACE = 32, 22
FOLDED, FOLDED_WIDE = 70, 260
GAP = 8  # between teams
ROWS = 6  # men listed on a folded card
ROLL = 200  # the least room for the roll of teams


class Cards:
    def __init__(
        self, image_cache: ImageCache, pick: Callable[[Sequence[int]], None], targeting: Callable[[], bool],
        target: Callable[[int], None], portrait: Callable[[Soldier, int], pygame.Surface | None],
    ) -> None:  # fmt: skip
        """While `targeting`, a click names a man as an order's `target`, and leaves the selection alone."""
        self._image_cache, self._pick, self._targeting, self._target = image_cache, pick, targeting, target
        self._portrait = portrait
        self._turned = 0  # pages of an open team that has more men than fit
        self.hovered: int | None = None
        self._pointed: int | None = None  # the same, so far in the painting
        self._open = 0  # the team that is unfolded
        self._roll = Roll(self._click_team)
        self._followed: object = None
        self._still = CachedPanel()

    def draw(
        self, pen: Pen, frame: FrameState, teams: Callable[[], list[Team]], span: tuple[float, float],
        refused: Mapping[int | None, str],
    ) -> None:  # fmt: skip
        self._still.draw(
            pen, (span[0] - 2, pen.height - BOTTOM + 2, span[1] - span[0] + 2, BOTTOM - 1),
            lambda pen: self._paint(pen, frame, teams(), span, refused),
            (frame.selected, frame.friend, refused, self._roll.page, self._open, self._turned), frame.view,
        )  # fmt: skip

    def repaint(self) -> None:
        self._still.spoil()

    def _click_team(self, index: int, team: Team) -> None:
        if self._targeting():
            self._open, self._turned = index, self._turned + 1 if index == self._open else 0
        else:
            self._pick(team.unit.men)

    def _click_man(self, man: int, picks: Sequence[int]) -> None:
        if self._targeting():
            self._target(man)
        else:
            self._pick(picks)

    def _paint(
        self,
        pen: Pen,
        frame: FrameState,
        teams: list[Team],
        span: tuple[float, float],
        refused: Mapping[int | None, str],
    ) -> Iterator[None]:
        self._pointed = None
        if teams:
            yield from self._lay_out(pen, frame, teams, span, refused)
        self.hovered = self._pointed

    def _lay_out(
        self,
        pen: Pen,
        frame: FrameState,
        teams: list[Team],
        span: tuple[float, float],
        refused: Mapping[int | None, str],
    ) -> Iterator[None]:
        yield
        x, room, top = span[0], span[1] - span[0], pen.height - BOTTOM
        self._follow(frame, teams)
        men = sum(len(team.men) for team in teams)
        unfolded = (room - GAP * len(teams)) / men >= NARROW + 8
        shown = range(len(teams))
        if unfolded:
            card, folded = min(WIDE + 12, (room - GAP * len(teams)) / men), 0.0
        else:
            size = max(1, min(len(teams[self._open].men), int((room - ROLL) / NARROW)))
            others = len(teams) - 1
            if room - size * NARROW - GAP < others * (FOLDED + GAP):
                width = min(max(len(team.men) for team in teams) * (ROOMY + 4), room * 0.5)
                width = max(width, min(5 * NARROW, room - ROLL))
                yield from self._roll.draw(
                    pen, frame, teams, self._open, (x + width + 4, top + 3, room - width - 10, HEIGHT + 22)
                )
                shown, room, others = range(self._open, self._open + 1), width + GAP, 0
            card = min(WIDE, (room - GAP - others * (190 + GAP)) / size)
            card = max(NARROW, card, min(ROOMY + 4, (room - GAP - others * (FOLDED + 30 + GAP)) / size))
            folded = min(FOLDED_WIDE, (room - GAP - size * card) / max(1, others) - GAP)
        for index in shown:
            team, opened = teams[index], unfolded or index == self._open
            members = team.men
            if opened and len(members) > (most := max(1, int(room / card + 0.01))):  # those round the selected man
                last = next((slot for slot, man in enumerate(members) if man.id in frame.selected), 0)
                first = (max(0, last + 1 - most) + self._turned * most) % len(members)
                members = (members + members)[first : first + most]
            width = card * len(members) - 4 if opened else folded
            self._heading(pen, team, index, (x, top + 3, width, 21))
            if opened:
                for slot, man in enumerate(members):
                    self._card(pen, frame, man, (x + slot * card, top + 25, card - 4), refused.get(man.id))
                    yield
            else:
                self._folded(pen, frame, team, index, (x, top + 25, width), refused)
                yield
            x += width + GAP + 4 * opened

    def _follow(self, frame: FrameState, teams: list[Team]) -> None:
        if frame.selected != self._followed:
            self._followed, self._turned = frame.selected, 0
            chosen = [i for i, team in enumerate(teams) if any(man.id in frame.selected for man in team.men)]
            self._open = chosen[0] if chosen and self._open not in chosen else self._open
        self._open = min(self._open, len(teams) - 1)

    def _heading(self, pen: Pen, team: Team, index: int, box: tuple[float, float, float, float]) -> None:
        hovered = pen.hot(f"team {index + 1}", box, partial(self._click_team, index, team))
        fit = sum(man.status == "fit" for man in team.men)
        leaderless = team.unit.leader is None and fit
        colour = AMBER if leaderless and box[2] < 150 else TEXT if hovered else FRIEND
        name, middle, right = team.unit.name, box[1] + 11, box[0] + box[2]
        x = pen.whole(
            (f"{index + 1}  {name.upper()}", f"{index + 1} {name}"), box[0] + 2, middle, box[2], 12, colour, True
        )
        strength = f"{fit} of {len(team.men)}"
        notes = ("No leader", "") if leaderless else (f"{team.unit.kind}, {strength}", strength, "")
        pen.whole(notes, x + 7, middle, right - x - 7, 12, AMBER if leaderless else DIM)

    def _card(
        self, pen: Pen, frame: FrameState, man: Soldier, at: tuple[float, float, float], refusal: str | None
    ) -> None:
        x, y, width = at
        box, chosen, fit = (x, y, width, HEIGHT), man.id in frame.selected, man.status == "fit"
        if pen.hot(f"man {man.id}", box, partial(self._click_man, man.id, [man.id])):
            self._pointed = man.id
        pen.box(box, CHOSEN if chosen else HOVER if self._pointed == man.id else CARD, edge=FRIEND if chosen else None)
        roomy = width >= ROOMY
        side = FACE if roomy else SMALL_FACE
        if face := self._portrait(man, round(side * pen.scale)):
            pen.stamp(face, x + width - 3 - side / 2, y + (7 if roomy else 2) + side / 2)
        elif roomy:
            pose = (
                man.stance
                if fit
                else {"down": "down", "dead": "dead", "surrendered": "surrender"}.get(man.status, "run")
            )
            size = round((23 if pose in ("standing", "kneeling") else 17) * pen.scale)
            if image := picture(
                self._image_cache, frame.view, (man.profile.uniform, man.weapon, pose, 0, 26, size), shadow=False
            ):
                pen.stamp(image, x + width - 19, y + 25)
            else:
                self._still.spoil()
        room = width - (side + 11 if face else 36 if roomy else 10)
        name = man.profile.name
        pen.whole((name, words.surname(name)), x + 7, y + 13, room, 14 if roomy else 12, TEXT if fit else FAINT, True)
        ammunition = f"{man.rounds}+{man.spare}"
        weapon = frame.content.weapons[man.weapon].name if man.weapon else "Unarmed"
        room = (room - 2 if roomy else width - 16) - pen.measure(ammunition, 11)
        wordings = weapon, weapon.split(",")[0], weapon.split(",")[0].split()[0]  # "M4, 3× scope" is an M4
        end = pen.whole(wordings, x + 7, y + 31, room, 11, TEXT if fit else FAINT, True)
        pen.text(ammunition, end + 5, y + 31, 11, DIM if man.spare or not fit else AMBER)
        gauges = [(label, share, SAGE if row else _health(man)) for row, (label, share) in enumerate(man.gauges[:2])]
        if frame.rules.on.suppression:
            gauges.append(("SUP", man.suppression * fit, AMBER))
        kit = words.kit(frame.content, man)
        for slot, item in enumerate(kit):
            pen.stamp(emblems.emblem(item, round(5.5 * pen.scale)), x + width - 11, y + 50 + slot * 13)
        for row, (label, share, colour) in enumerate(gauges):
            pen.text(label, x + 7, y + 49 + row * 12, 10 if len(label) < 4 else 8, DIM, width=26)
            pen.gauge(x + 33, y + 49 + row * 12, width - (52 if kit else 38), share, colour)
        badges = [marks.stance(round(5 * pen.scale), BARS[man.kept], AMBER)] if man.kept and fit else []
        icons = dict.fromkeys(badge.icon for badge in man.shown_badges if fit)  # modifiers all have the same one
        badges += [marks.icon(round(5 * pen.scale), icon) for icon in icons]
        alarm = words.alarm(man)
        fill = FOE if refusal else alarm[1] if alarm and alarm[1] != DIM else None
        pen.box((x + 3, y + 83, width - 6, 34), fill or PANEL)
        for slot, badge in enumerate(badges):
            pen.stamp(marks.disc(round(6 * pen.scale), INK), x + width - 10 - slot * 15, y + 83)
            pen.stamp(badge, x + width - 10 - slot * 15, y + 83)
        size, bold = 12 if roomy else 11, bool(fill) and roomy
        wordings_of_state = (refusal, refusal.partition(":")[0], "Refused") if refusal else words.states(man)
        layouts = [
            (text, *type_) for text in wordings_of_state for type_ in ((size, bold, 2), (10, False, 3), (9, False, 3))
        ]
        text, size, bold, _ = next(
            (it for it in layouts if len(pen.wrap(it[0], it[1], width - 13, it[2])) <= it[3]), layouts[-1]
        )
        lines = pen.wrap(text, size, width - 13, bold)
        for row, line in enumerate(lines):
            middle = y + 100 + (row - (len(lines) - 1) / 2) * (14 if len(lines) < 3 else 10.5)
            pen.text(line, x + 7, middle, size, INK if fill else TEXT if fit else DIM, bold)

    def _folded(
        self, pen: Pen, frame: FrameState, team: Team, index: int, at: tuple[float, float, float],
        refused: Mapping[int | None, str],
    ) -> None:  # fmt: skip
        x, y, width = at
        box = (x, y, width, HEIGHT)
        hovered = pen.hot(f"folded {team.unit.name}", box, partial(self._click_team, index, team))
        chosen = any(man.id in frame.selected for man in team.men)
        pen.box(box, CHOSEN if chosen else HOVER if hovered else CARD, edge=FRIEND if chosen else None)
        men = team.men[:ROWS]
        terse = width < 145  # then one line speaks for the whole team
        names = max(72, width * 0.36)
        pitch = min(22.5, (HEIGHT - 8 - 18 * terse) / len(men))
        for row, man in enumerate(men):
            middle, alarm = y + 4 + pitch * (row + 0.5), words.alarm(man)
            click = partial(self._click_man, man.id, team.unit.men)
            if pen.hot(f"man {man.id}", (x, middle - pitch / 2, width, pitch), click):
                self._pointed = man.id
            colour = FOE if man.id in refused else alarm[1] if alarm else None
            pen.stamp(marks.disc(round(3 * pen.scale), colour or _health(man)), x + 9, middle)
            name = words.surname(man.profile.name)
            ink = TEXT if man.status == "fit" else FAINT
            kit, end = words.kit(frame.content, man), x + (width - 2 if terse else 17 + names)
            for slot, item in enumerate(kit):
                pen.stamp(emblems.emblem(item, round(5 * pen.scale)), end - 7 - slot * 12, middle)
            pen.whole((name,), x + 15, middle, end - x - 15 - 12 * len(kit), 11, ink, True)
            if not terse:
                wordings = (refused[man.id], "Refused") if man.id in refused else words.states(man)
                pen.whole(wordings, end + 3, middle, x + width - end - 5, 11, colour or DIM)
        if terse:
            state, tone = words.team_state(team.unit, team.men)
            pen.whole((state,), x + 6, y + HEIGHT - 12, width - 9, 11, DIM if tone == TEXT else tone)


def man_under(pen: Pen, pixel: Point) -> int | None:
    """Whose card, or line of a folded one, is there."""
    kind, _, id_ = spot.name.partition(" ") if (spot := pen.under(pixel)) else ("", "", "")
    return int(id_) if kind == "man" else None


def _health(man: Soldier) -> Colour:
    return TEXT if man.status in ("fit", "left") and not (man.wounds or man.evacuated) else FOE
