"""What a low rotor does to the ground: waves through grass and water, and a ring of dust or spray."""

from cmath import rect

from defilade.paint import effects, helicopters
from defilade.paint.draw_list import DrawList
from defilade.rules.definition import Colour
from defilade.ui.draw import marks
from defilade.ui.field.flights import Flight, machine_scale
from defilade.ui.field.frame_state import FrameState
from defilade.ui.field.light import ambient, dimmed
from defilade.ui.field.streaks import DUST, SPRAY, rough

HIGHEST = 18.0  # metres from which it reaches the ground
SPREAD = 2.0  # times the rotor's radius
GRASS: Colour = (222, 232, 170)
PUFFS, BLOWN = 12, 1.5  # and the seconds that each lasts
LARGEST = 220  # pixels across a puff, which bounds its cost


def draw(draw_list: DrawList, frame: FrameState, flight: Flight) -> None:
    if flight.height >= HIGHEST:
        return
    ground, light, place = frame.view.ground, ambient(frame.view).tolist(), (flight.at.real, flight.at.imag)
    look = ground.terrain(*ground.clamp(place)).look
    wet, green = look.surface in ("water", "flooded"), look.colour[1] > look.colour[0]
    strength, (x, y) = min(1, 1.3 * (1 - flight.height / HIGHEST)), frame.camera.pixel(*place)
    reach = flight.thing.radius * machine_scale(frame, frame.camera.ppm) * SPREAD
    colour = dimmed(SPRAY if wet else GRASS if green else DUST, light)
    waves = helicopters.wash(int(frame.seconds * 22) % helicopters.RIPPLES, colour, wet=wet)
    area = round(x - reach), round(y - reach), round(2 * reach), round(2 * reach)
    draw_list.put(waves, area, 235 * strength * (0.4 + 0.6 * light[0]), smooth=True)
    raining = frame.rules.on.conditions and frame.view.setup.scenario.weather == "rain"
    colour, thickness = dimmed(SPRAY if wet or raining else DUST, light), 105 if wet or green or raining else 170
    for index in range(PUFFS):
        cycle, age = divmod(frame.seconds / BLOWN + index * 0.382, 1)
        way = rect(reach * (0.4 + 0.62 * age**0.7), index * 2.4 + cycle * 1.3 - age * 0.35)
        puff = effects.puff(index % effects.PUFFS, colour, rough(min(LARGEST, reach * (0.3 + 0.42 * age))))
        marks.stamp(draw_list, puff, (x + way.real, y + way.imag), thickness * strength * min(1, age * 5) * (1 - age))
