"""All that is known of one of the side's own men."""

import pygame

from defilade.content.catalogue import Content
from defilade.rules.definition import Colour
from defilade.sim.interface.views import Soldier
from defilade.ui.draw import words
from defilade.ui.draw.marks import ICONS
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, RULE, SAGE, TEXT
from defilade.ui.field.frame_state import FrameState
from defilade.ui.hud.body import diagram
from defilade.ui.hud.layout import TOP

WIDTH = 300
FACE = 64
MOST_RULES = 2  # modifiers whose effects are spelt out
ATTRIBUTES = {
    "STR": "strength",
    "AGI": "agility",
    "END": "endurance",
    "PER": "perception",
    "PRE": "presence",
    "MET": "mettle",
}


def draw_detail(
    pen: Pen, frame: FrameState, man: Soldier, found_at: float | None, face: pygame.Surface | None, *, full: bool
) -> None:
    """`found_at` is the range at which he would be spotted. In brief, it leaves out his kit and his past."""
    content, profile, on = frame.content, man.profile, frame.rules.on
    facts = [("Now", man.doing, TEXT), *_state(content, man, found_at)]
    if full:
        facts += [("Kit", _kit(content, man), TEXT), *_record(content, man)]
    wrapped = [(label, pen.wrap(text, 12, WIDTH - 84), colour) for label, text, colour in facts if text]
    gauges: list[tuple[str, float, Colour, str]] = [(label, share, TEXT, "") for label, share in man.gauges]
    if man.status == "fit":
        gauges += [("SUP", man.suppression, AMBER, man.fear)] * on.suppression
        gauges += [("Will", man.will, FRIEND, man.morale)] * on.will + [("Fatigue", man.fatigue, SAGE, "")] * on.fatigue
    block = max(len(gauges) * 16, 76)
    height = 62 + (FACE - 20 if face else 0) + block + 40 * full + sum(len(lines) * 16 + 3 for _, lines, _ in wrapped)
    x, y = frame.camera.area.right / pen.scale - WIDTH - 12, TOP + 12
    pen.box((x, y, WIDTH, height), alpha=246, edge=RULE)
    frame.camera.hidden.append(pen.pixels((x, y, WIDTH, height)))
    leads = any(unit.leader == man.id for unit in frame.view.units)
    post = f"{content.roles[profile.role].name}, {'leads ' * leads}{man.unit}"
    if face:
        pen.stamp(face, x + 12 + FACE / 2, y + 8 + FACE / 2)
        pen.whole((profile.name,), x + FACE + 22, y + 30, WIDTH - FACE - 34, 18, TEXT, True)
        pen.whole((post,), x + FACE + 22, y + 52, WIDTH - FACE - 34, 12, FRIEND)
        y += FACE - 20
    else:
        pen.phrase(x + 12, y + 18, (profile.name, 14, TEXT, True), (post, 12, FRIEND, False), width=WIDTH - 24)
    pen.fill((x + 12, y + 34, WIDTH - 24, 1), RULE)
    y += 50
    for row, (label, share, colour, word) in enumerate(gauges):
        pen.text(label, x + 12, y + row * 16, 11, DIM)
        pen.gauge(x + 72, y + row * 16, 110, share, colour)
        pen.text(word, x + 188, y + row * 16, 11, DIM)
    pen.stamp(diagram(dict.fromkeys(man.wounds, 1), pen.scale * 0.7), x + WIDTH - 34, y + 31)
    y += block + 8
    if full:
        for slot, (short, name) in enumerate(ATTRIBUTES.items()):
            pen.text(short, x + 35 + slot * 46, y, 10, DIM, align="centre")
            pen.text(str(getattr(profile, name)), x + 35 + slot * 46, y + 16, 14, TEXT, True, "centre")
        y += 40
    for label, lines, colour in wrapped:
        pen.text(label, x + 12, y, 11, DIM)
        for line in lines:
            pen.text(line, x + 72, y, 12, colour, width=WIDTH - 80)
            y += 16
        y += 3


def _state(content: Content, man: Soldier, found_at: float | None) -> list[tuple[str, str, Colour]]:
    wounds = words.wounds(content, man)
    wounds = wounds[:1].upper() + wounds[1:]
    if man.status != "fit":
        return [("Wounds", wounds, FOE)]
    hidden = "" if found_at is None else f"Even odds of being spotted at {found_at:.0f} m"
    return [
        ("Hidden", hidden, TEXT),
        ("Wounds", wounds, FOE),
        *_badges(man),
        ("Stance", f"{man.stance.title()}, {f'told to stay {man.kept}' if man.kept else 'by his own choice'}", TEXT),
        (
            "Orders",
            f"{man.fire.title()} fire, {man.shots} shots" + f", {len(man.later)} waiting" * bool(man.later),
            TEXT,
        ),
    ]


def _badges(man: Soldier) -> list[tuple[str, str, Colour]]:
    """A veteran may have many modifiers, and then only their names fit."""
    rules = [badge.name for badge in man.shown_badges if badge.icon == "rule"]
    many = len(rules) > MOST_RULES
    told = [badge for badge in man.shown_badges if not (many and badge.icon == "rule")]
    lines = [("State", f"{badge.name}: {badge.effect}", ICONS[badge.icon][1]) for badge in told]
    return lines + [("State", ", ".join(rules), ICONS["rule"][1])] * many


def _kit(content: Content, man: Soldier) -> str:
    profile = man.profile
    kit = [f"{content.weapons[man.weapon].name} {man.rounds}+{man.spare}"] if man.weapon else []
    if man.weapon and (unusual := words.mechanisms(content, content.weapons[man.weapon])):
        kit[0] += f" ({', '.join(unusual)})"
    kit += [f"{content.explosives[kind].name.lower()} ×{count}" for kind, count in man.explosives.items() if count]
    kit += [content.blades[profile.blade].name.lower(), *(content.armour[worn].name.lower() for worn in profile.armour)]
    return ", ".join(
        kit + ["radio"] * profile.radio + [f"{profile.binoculars:g}× binoculars"] * (profile.binoculars > 1)
    )


def _record(content: Content, man: Soldier) -> list[tuple[str, str, Colour]]:
    profile, by_level = man.profile, dict[str, list[str]]()
    for skill, level in profile.skills.items():
        by_level.setdefault(level, []).append(skill.rpartition(".")[2])
    skills = ". ".join(f"{level.title()}: {', '.join(names)}" for level, names in by_level.items())
    past = content.backgrounds.get(profile.background)
    home = ", ".join(content.terrain[kind].name.lower() for kind in past.home) if past else ""
    return [
        ("Skills", skills, TEXT),
        ("Before", past.name + (f", at home in {home}" if home else "") if past else "", TEXT),
        ("Traits", ", ".join(content.traits[trait].name for trait in profile.traits), TEXT),
    ]
