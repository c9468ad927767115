"""What the ground under the mouse does for a man."""

from defilade.content.catalogue import Content
from defilade.rules.definition import Point
from defilade.rules.dice import distribution
from defilade.terrain.kinds import TILE, Terrain
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import DIM, PANEL, TEXT
from defilade.ui.field.frame_state import FrameState
from defilade.ui.pacing.recent import recent

THICK = 0.1  # density that is worth calling concealment


@recent
def _heaviest_bullet(content: Content) -> float:
    return max((distribution(kind.damage).mean for kind in content.ammunition.values()), default=1)


def describe(terrain: Terrain, content: Content) -> list[str]:
    facts = [f"{terrain.height:g} m high"] * (terrain.height >= 0.5)
    facts += [f"{terrain.depth:g} m deep"] * (terrain.depth > 0)
    if terrain.resistance >= _heaviest_bullet(content) or terrain.shape in ("ditch", "pit"):
        facts.append("stops bullets")
    elif terrain.density >= THICK or terrain.shape == "building":
        facts.append("hides, and slows bullets" if terrain.resistance >= 0.3 else "hides, but stops nothing")
    else:
        facts.append("little cover" if terrain.resistance or terrain.density > 0.01 else "no cover")
    return facts + (["no way through"] if not terrain.pace else [f"{terrain.pace:.0%} pace"] * (terrain.pace != 1))


def draw_ground(pen: Pen, frame: FrameState, mouse: Point, taken: float) -> None:
    """At the field's foot, or a row higher if the buttons there, which end at `taken`, leave no room."""
    ground, (x, y) = frame.view.ground, frame.camera.place(mouse)
    if not (0 <= x < ground.width and 0 <= y < ground.height) or frame.man_at(mouse):
        return
    terrain, level = ground.terrain(x, y), float(ground.shapes.elevation[int(y / TILE), int(x / TILE)])
    facts = " · ".join(describe(terrain, frame.content) + [f"{level:.0f} m up"] * (level >= 1))
    width = pen.measure(terrain.name, 12, True) + pen.measure(facts, 12) + 27
    right, bottom = pen.units(frame.camera.area.bottomright)
    if right - width - 8 < taken:
        bottom -= 32
    pen.box((right - width - 8, bottom - 30, width, 22), PANEL, 214)
    pen.phrase(right - width + 2, bottom - 19, (terrain.name, 12, TEXT, True), (facts, 12, DIM, False))
