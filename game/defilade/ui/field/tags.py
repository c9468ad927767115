"""The tags of men and teams. They are gathered and placed once a tick, and follow their men in between."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import pygame

from defilade.paint.draw_list import DrawList
from defilade.sim.interface.views import Contact, Soldier, View
from defilade.ui.draw import emblems, marks, words
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, TEXT
from defilade.ui.field import calls, labels
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.labels import ALARM, ASKED, CALL, DYING, NOTE, PLACE, TEAM, Label, Placed
from defilade.ui.field.men import CROWD, tokens
from defilade.ui.input.selection import Team, teams_of
from defilade.ui.pacing.idle_tasks import Later

TEAMS = 30  # on screen, beyond which only the selected have tags
PATIENCE = 3  # frames


class Tags:
    def __init__(self) -> None:
        self.calls = calls.Calls()
        self.placed: list[Placed] = []
        self._view: View | None = None
        self._state: object = None  # a change of this shows at once
        self._surroundings: object = None  # and of this, soon

    def draw(
        self, draw_list: DrawList, later: Later, frame: FrameState, hovered: int | None, panels: list[pygame.Rect]
    ) -> None:
        camera = frame.camera
        state = camera.ppt, camera.area, frame.selected, frame.friend, hovered
        surroundings = camera.origin, panels, frame.labels.wanted, frame.labels.marks
        lay_out = partial(self._lay_out, frame, hovered, panels, (state, surroundings))
        stale = frame.view is not self._view or state != self._state
        if stale and frame.throng <= CROWD:  # a crowd's take too long for a frame that is busy already
            lay_out()
        elif stale or surroundings != self._surroundings:
            later(self, lay_out, PATIENCE)
        areas = labels.draw(draw_list, self.placed, camera, frame.blend)
        frame.tags += zip(areas, (it.label.men for it in self.placed), strict=True)

    def _lay_out(
        self, frame: FrameState, hovered: int | None, panels: list[pygame.Rect], drawn_for: tuple[object, object]
    ) -> None:
        men = frame.men
        rows = {men.states[row].id: row for row in men.within(frame.camera.area).tolist()}
        wanted = [*frame.labels.wanted, *_teams(frame, rows), *_conditions(frame, rows)]
        for id_ in {hovered, *(frame.selected if len(frame.selected) == 1 else ())}:
            if id_ in rows and isinstance(state := men.states[rows[id_]], Soldier):
                wanted.append(_beside(frame, rows[id_], ASKED, [marks.tag(state.profile.name, frame.scale)], "name"))
        for call in [call for call in self.calls.showing(frame.view) if call.man in rows][: calls.MOST]:
            wanted.append(
                _beside(frame, rows[call.man], CALL, [marks.tag(call.words, frame.scale, TEXT, True)], "call")
            )
        self.placed = labels.place(wanted, frame.camera, panels, frame.footprints + frame.labels.marked(), self.placed)
        self._view, (self._state, self._surroundings) = frame.view, drawn_for


def _beside(frame: FrameState, row: int, rank: int, forms: Sequence[pygame.Surface], kind: Hashable) -> Label:
    stride, above = frame.men.stride, rank in (TEAM, ASKED, CALL)
    gap = (frame.extents.item(row) if stride.fit[row] else frame.radius * 0.7) + 2
    key = kind, stride.states[row].id
    return Label(rank, tuple(forms), stride.start.item(row), gap, above, stride.step.item(row), key)


def _teams(frame: FrameState, rows: dict[int, int]) -> Iterator[Label]:
    selected, states = set(frame.selected), frame.men.states
    shown = {
        (man.side, man.unit) for row in rows.values() if type(man := states[row]) is Soldier and man.status == "fit"
    }
    sides = sorted({frame.friend, *(side for side, _ in shown)})
    tagged = rallies = 0
    for team in (team for side in sides for team in teams_of(frame.view, side)):
        unit, chosen = team.unit, not selected.isdisjoint(team.unit.men)
        if chosen and unit.rally and rallies < TEAMS and frame.camera.shows(frame.camera.pixel(*unit.rally)):
            rallies += 1
            flag = marks.flag(round(7 * frame.scale), FRIEND)
            named = (emblems.with_words(flag, "Rally point", frame.scale, FRIEND),) * (selected <= set(unit.men))
            yield Label(PLACE, (*named, flag), complex(*unit.rally), 0, key=("rally", unit.side, unit.name))
        if (unit.side, unit.name) in shown and (chosen or len(shown) <= TEAMS) and tagged < TEAMS:
            tagged += 1
            if here := [man.id for man in team.men if man.status == "fit" and man.id in rows]:
                row = rows[unit.leader if unit.leader in here else here[0]]
                yield _beside(frame, row, TEAM, _team_forms(frame, team, chosen), "team")._replace(men=unit.men)


def _team_forms(frame: FrameState, team: Team, chosen: bool) -> list[pygame.Surface]:
    colour = FRIEND if team.unit.side == frame.friend else FOE
    strength = f"{sum(man.status == 'fit' for man in team.men)}/{len(team.men)}"
    state, tone = words.team_state(team.unit, team.men)
    heading = (team.unit.name.upper(), colour), (strength, TEXT)
    below = (state, tone), (words.main_weapon(frame.content, team.men), DIM)
    return [
        emblems.team_tag(lines, frame.scale, colour if chosen else None) for lines in ((heading, below), (heading,))
    ]


def _conditions(frame: FrameState, rows: dict[int, int]) -> Iterator[Label]:
    """From afar there is no room for words: the dying and the enemy's signs are emblems, and cards say the rest."""
    states, scale, far = frame.men.states, frame.scale, tokens(frame)
    terse, size = far or frame.throng > CROWD, round(6 * scale)
    for row in rows.values():
        state = states[row]
        if isinstance(state, Contact):
            if state.status == "surrendered" and not far:
                yield _beside(frame, row, ALARM, [marks.tag("SURRENDERED", scale, DIM)], "state")
            elif state.sign and state.status == "fit":
                emblem = emblems.emblem(state.sign, size)
                worded = (
                    [] if terse or state.sign == "firing" else [emblems.with_words(emblem, state.sign.title(), scale)]
                )
                yield _beside(frame, row, ALARM, [*worded, emblem], "state")
        elif words.dying(state):
            cross = emblems.emblem("dying", round(8 * scale))
            yield _beside(frame, row, DYING, [cross], "dying")._replace(gap=0)
            if not terse:
                tag = _beside(frame, row, NOTE, [marks.tag("BLEEDING OUT", scale, FOE)], "state")
                yield tag._replace(gap=max(tag.gap, cross.width / 2 + 3))
        elif not far and state.status != "dead":
            fit, armed = state.status == "fit", state.rounds or state.spare
            if alarm := words.alarm(state) or (None if armed else ("NO AMMO", AMBER)):
                yield _beside(frame, row, ALARM if fit else NOTE, [marks.tag(alarm[0], scale, alarm[1], fit)], "state")
