"""The card of a landing zone: its grade, and the pilot's three checks term by term."""

from defilade.rules.definition import Colour, Point
from defilade.sim.interface.views import Landing
from defilade.ui.draw import words
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, GOOD, PANEL, RULE, TEXT
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud.layout import BOTTOM, TOP

WIDTH, ROW, HEAD = 310, 17, 32
GRADES: dict[str, Colour] = {"good": GOOD, "fair": AMBER, "poor": FOE, "none": FOE}
NOTE = "Fire on it, and damage, will lower these."


def draw_landing(pen: Pen, frame: FrameState, landing: Landing, title: str, at: Point, reach: float) -> None:
    """Beside the zone, which is at the pixel `at` and `reach` pixels in radius."""
    height = 62 + sum(HEAD + ROW * len(check.terms) for check in landing.checks)
    (x, y), gap = pen.units(at), reach / pen.scale + 30
    x = x + gap if x + gap + WIDTH + 8 < pen.width else max(8, x - gap - WIDTH)
    y = max(TOP + 8, min(y - height / 2, pen.height - BOTTOM - height - 10))
    pen.box((x, y, WIDTH, height), PANEL, 240, RULE)
    frame.camera.hidden.append(pen.pixels((x, y, WIDTH, height)))
    left, right = x + 14, x + WIDTH - 14
    end = pen.text(f"{landing.grade.upper()} ZONE", right, y + 18, 13, GRADES[landing.grade], True, "right")
    pen.text(title, left, y + 18, 14, TEXT, True, width=end - left - 8)
    y += 35
    for check in landing.checks:
        pen.fill((x + 12, y, WIDTH - 24, 1), RULE)
        pen.text(check.stage.capitalize(), left, y + 15, 13, TEXT, True)
        end = pen.text(words.percent(check.chance), right, y + 15, 17, TEXT, True, "right")
        if check.crash >= 0.0005:
            pen.text(f"{check.crash:.1%} crash", end - 12, y + 16, 12, FOE, True, "right")
        for row, (label, value) in enumerate(check.terms):
            middle, colour = y + 35 + row * ROW, TEXT if not row else AMBER if value < 0 else FRIEND
            pen.text(label, left + 10, middle, 12, DIM, width=WIDTH - 90)
            pen.text(
                f"{round(value, 1):{'+' if row else ''}g}".replace("-", "−"), right, middle, 12, colour, True, "right"
            )
        y += HEAD + ROW * len(check.terms)
    pen.fill((x + 12, y, WIDTH - 24, 1), RULE)
    pen.text(NOTE, left, y + 13, 12, DIM, width=WIDTH - 28)
