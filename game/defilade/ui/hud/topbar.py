"""The top bar: the mission, the clock and the speed."""

from collections.abc import Callable
from functools import partial

from defilade.ui.draw import words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, GOOD, PANEL, RULE, TEXT
from defilade.ui.field import goals
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud.layout import TOP
from defilade.ui.hud.resolve import METER, draw_meter
from defilade.ui.input import keys
from defilade.ui.pacing.playback import SPEEDS, Playback


def draw_top_bar(
    pen: Pen, frame: FrameState, playback: Playback, press: Callable[[str], None], heading: str, exit_label: str
) -> None:
    view, scenario, y = frame.view, frame.view.setup.scenario, TOP / 2 - 1
    pen.fill((0, 0, pen.width, TOP), PANEL)
    pen.fill((0, TOP - 1, pen.width, 1), RULE)
    pen.hot("top bar", (0, 0, pen.width, TOP))

    left = pen.width - 70 - 40 * (len(SPEEDS) + 1) - 10
    pen.button(exit_label, (pen.width - 70, 7, 60, 27), partial(press, "menu"), size=13)
    pen.button(
        "I I", (left, 7, 37, 27), partial(press, "pause"), on=playback.paused, size=13, colour=AMBER, name="pause"
    )
    for slot, speed in enumerate(SPEEDS, 1):
        label, box = "½×" if speed < 1 else f"{speed:g}×", (left + slot * 40, 7, 37, 27)
        colour = DIM if playback.paused else AMBER
        pen.button(label, box, partial(_run_at, playback, speed), on=speed == playback.speed, size=13, colour=colour)
    left = pen.text(f"of {words.clock(view.setup, view.time_limit)}", left - 16, y + 1, 12, DIM, align="right")
    pen.text(words.clock(view.setup, view.tick), left - 6, y, 18, TEXT, True, "right")
    left -= 74
    mission = scenario.force(view.side).mission if view.side else scenario.name
    progress, colour = goals.progress(view), DIM
    if view.countdown:
        progress, colour = goals.countdown(view), GOOD if view.countdown[0] == frame.friend else FOE
    # The mission comes first: the name of the game, the place and the hint each give way to it.
    needed = pen.measure(heading, 11, True) + pen.measure(mission, 15) + pen.measure(progress, 13, True) + 40
    spare = left - 18 - needed - 90
    if view.side:
        draw_meter(pen, view)
        start, spare = METER[0] + METER[2] + 12, spare - METER[2] - 4
    elif spare >= 152:
        pen.text("D E F I L A D E", 18, y, 15, bold=True)
        start, spare = 170, spare - 152
    else:
        start = 18
    conditions = [word for word in (scenario.light, scenario.weather) if word not in ("day", "clear")]
    setting = " · ".join(filter(None, (scenario.place, *(conditions if frame.rules.on.conditions else ()))))
    hint = f"{keys.label('pause')} to resume"
    spare -= pen.measure(hint, 12)
    if spare >= pen.measure(setting, 13) + 24:
        left = pen.text(setting, left, y, 13, DIM, align="right") - 24
    if playback.paused:
        left = pen.text(hint, left, y, 12, DIM, align="right") if spare >= 0 else left
        left = pen.text("PAUSED", left - 8, y, 15, AMBER, True, "right") - 12
    room = left - start - pen.measure(progress, 13, True) - 8
    x = pen.phrase(start, y, (heading, 11, AMBER, True), (mission, 15, TEXT, False), width=room)
    pen.text(progress, x + 1, y, 13, colour, bool(view.countdown))


def _run_at(playback: Playback, speed: float) -> None:
    playback.speed, playback.paused = speed, False
