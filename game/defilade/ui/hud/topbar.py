"""The top bar: the mission, the clock and the speed."""

from collections.abc import Callable
from functools import partial

from defilade.ui import keys, words
from defilade.ui.field.moment import Moment
from defilade.ui.hud.layout import TOP
from defilade.ui.pen import Pen
from defilade.ui.playback import SPEEDS, Playback
from defilade.ui.theme import AMBER, DIM, FOE, GOOD, PANEL, RULE, TEXT


def draw_top_bar(
    pen: Pen, moment: Moment, playback: Playback, press: Callable[[str], None], heading: str, exit_label: str
) -> None:
    view, scenario, y = moment.view, moment.view.setup.scenario, TOP / 2 - 1
    pen.fill((0, 0, pen.width, TOP), PANEL)
    pen.fill((0, TOP - 1, pen.width, 1), RULE)
    pen.hot("top bar", (0, 0, pen.width, TOP))
    pen.text("D E F I L A D E", 18, y, 15, bold=True)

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
    conditions = [word for word in (scenario.light, scenario.weather) if word not in ("day", "clear")]
    setting = " · ".join(filter(None, (scenario.place, *(conditions if moment.rules.on.conditions else ()))))
    if pen.width >= 1500:
        left = pen.text(setting, left, y, 13, DIM, align="right", width=300) - 24

    if playback.paused:
        left = pen.text(f"{keys.label('pause')} to resume", left, y, 12, DIM, align="right")
        left = pen.text("PAUSED", left - 8, y, 15, AMBER, True, "right") - 20
    mission = scenario.force(view.side).mission if view.side else scenario.name
    held = sum(holding.side == moment.friend for holding in view.objectives)
    progress, colour = f"{held} of {len(view.objectives)} held" if view.side and view.objectives else "", DIM
    progress = " · ".join(filter(None, (view.progress, progress)))
    if view.countdown:
        side, ticks = view.countdown
        who = words.short_army(view.setup, side) if view.side is None else "Victory" if side == view.side else "Defeat"
        progress = f"{who}{': victory' * (view.side is None)} in {words.clock(view.setup, ticks)}"
        colour = GOOD if side == moment.friend else FOE
    room = left - 170 - pen.measure(progress, 13, True) - 8
    x = pen.phrase(170, y, (heading, 11, AMBER, True), (mission, 15, TEXT, False), width=room)
    pen.text(progress, x + 1, y, 13, colour, bool(view.countdown))


def _run_at(playback: Playback, speed: float) -> None:
    playback.speed, playback.paused = speed, False
