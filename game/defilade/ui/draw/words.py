"""Putting men, times and rules into words."""

from collections import Counter
from collections.abc import Sequence

from defilade.content.catalogue import Content, Setup
from defilade.content.scenario import Scenario
from defilade.rules.definition import Colour, Side, enemy_of
from defilade.rules.gear import Weapon
from defilade.sim.interface.views import Contact, Result, Soldier, Unit, View
from defilade.ui.draw.theme import AMBER, DIM, FOE, TEXT
from defilade.ui.input import keys

_SIGNS = {".": "Full stop", ",": "Comma", "`": "Backquote", "-": "Minus", "=": "Equals", "'": "Quote"}
# By family, the main first.
_CARRIED = {"mortar": "mortar", "machine-gun": "machine gun", "launcher": "launcher", "rocket": "launcher"}
_ACTIONS = {"idle": "Ready", "move": "Moving", "aim": "Aiming", "fire": "Firing", "reload": "Loading",
            "throw": "Throwing", "aid": "First aid", "work": "Busy", "melee": "Fighting", "cower": "Cowering",
            "hide": "Hiding"}  # fmt: skip


def clock(setup: Setup, ticks: float) -> str:
    minutes, seconds = divmod(max(0, int(ticks * setup.content.rules.time.tick)), 60)
    return f"{minutes}:{seconds:02}"


def ago(setup: Setup, ticks: float) -> str:
    seconds = int(ticks * setup.content.rules.time.tick)
    return "now" if seconds < 1 else f"{seconds} s" if seconds < 100 else f"{seconds // 60} min"


def army(setup: Setup, side: Side) -> str:
    return setup.content.factions[setup.scenario.force(side).faction].name


def short_army(setup: Setup, side: Side) -> str:
    return setup.content.factions[setup.scenario.force(side).faction].adjective


def surname(name: str) -> str:
    """A man past the end of his faction's names has a number after his, which is no name by itself."""
    parts = name.split()
    return " ".join(parts[-2:] if parts and parts[-1].isdecimal() else parts[-1:])


def side(setup: Setup, which: Side) -> str:
    """Its army, and its colour too if both sides are of one."""
    name = short_army(setup, which)
    return f"{which.title()} {name}" if name == short_army(setup, enemy_of(which)) else name


def verdict(result: Result, which: Side) -> str:
    """Such as `Clear defeat`. A battle that ended in release 1 has no grade."""
    if result.winner is None:
        return "Draw"
    return f"{result.grade} {'victory' if result.winner == which else 'defeat'}".strip().capitalize()


def save_name(view: View) -> str:
    return f"{view.setup.scenario.name[:44]} at {clock(view.setup, view.tick).replace(':', 'm')}s"


def percent(share: float) -> str:
    """Never 0 or 100 for what is neither."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def enemy(view: View, contact: Contact) -> str:
    content = view.setup.content
    adjective = short_army(view.setup, enemy_of(view.side or "blue"))
    return f"{adjective} {content.roles[contact.role].name.lower() if contact.role else 'soldier'}"


def plain(name: str) -> str:
    return name.replace("-", " ")


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}." if words else ""


def conditions(scenario: Scenario) -> str:
    return f"{scenario.light.title()}, {scenario.weather}"


def key(action: str) -> str:
    """Its key, with the signs that are too small to read spelt out."""
    label = keys.label(action)
    return label[:-1] + _SIGNS.get(label[-1:], label[-1:])


def kit(content: Content, man: Soldier) -> list[str]:
    """What he carries that his team depends on."""
    weapon = _CARRIED.get(content.weapons[man.weapon].family, "") if man.weapon else ""
    medic = any(content.traits[trait].medic for trait in man.profile.traits if trait in content.traits)
    return [name for name in (weapon, "radio" * man.profile.radio, "aid bag" * medic) if name]


def mechanisms(content: Content, weapon: Weapon) -> list[str]:
    """What is unusual in how it works."""
    every = (
        "indirect" * weapon.indirect,
        f"from {weapon.min_range:g} m" * bool(weapon.min_range),
        "tripod" * weapon.tripod,
        f"barrel lasts {weapon.barrel_change} rounds" * bool(weapon.barrel_change),
        f"{weapon.pellets} pellets" * (weapon.pellets > 1),
        "" if weapon.clip is None else "loose rounds" if weapon.clip == "loose" else f"{weapon.clip} clips",
        f"{weapon.cycle * content.rules.time.tick:g} s to cycle" if weapon.cycle else "",
        f"with {content.weapons[weapon.launcher].name}" if weapon.launcher else "",
    )
    return [words for words in every if words]


def main_weapon(content: Content, men: Sequence[Soldier]) -> str:
    """The heaviest that a fit man holds, or else the commonest."""
    held = [content.weapons[id_] for id_, _ in Counter(m.weapon for m in men if m.status == "fit").most_common() if id_]
    heavy = [weapon for family in _CARRIED for weapon in held if weapon.family == family]
    return (heavy or held)[0].name.split(",")[0] if held else "Unarmed"


def team_state(unit: Unit, men: Sequence[Soldier]) -> tuple[str, Colour]:
    fit = [man for man in men if man.status == "fit"]
    if not fit:
        return "Out", DIM
    if 2 * sum(man.morale == "broken" for man in fit) >= len(fit):
        return "Broken", FOE
    if 2 * sum(man.fear == "pinned" for man in fit) >= len(fit):
        return "Pinned", AMBER
    if unit.state == "contact":
        return "In contact", AMBER
    if unit.state == "halted" and any(man.action in ("aim", "fire") for man in fit):
        return "Firing", AMBER
    return (f"In {unit.formation}" if unit.state == "moving" and unit.formation else unit.state.title()), TEXT


def states(man: Soldier) -> tuple[str, str, str]:
    """What he is doing: with the reason, without it, and in a word."""
    word = "Dying" if dying(man) else worst[0].title() if (worst := alarm(man)) else _ACTIONS[man.action]
    return man.doing, man.doing.partition(":")[0], word


def wounds(content: Content, man: Soldier) -> str:
    injuries = [content.injuries[name].name for name in man.injuries if name in content.injuries]
    return ", ".join([*injuries, *map(plain, dict.fromkeys(man.wounds)), *["bleeding"] * man.bleeding])


def dying(man: Soldier) -> bool:
    return man.status == "down" and man.bleeding


def alarm(man: Soldier) -> tuple[str, Colour] | None:
    """The worst that is the matter with him."""
    if man.status == "down":
        return "BLEEDING OUT" if man.bleeding else "DOWN", FOE
    if man.status != "fit":
        return man.status.upper(), DIM
    troubles = (
        (man.morale == "broken", "BROKEN", FOE),
        (man.fear == "pinned", "PINNED", AMBER),
        (man.bleeding, "BLEEDING", FOE),
        (man.morale == "shaken", "SHAKEN", AMBER),
    )
    return next(((words, colour) for true, words, colour in troubles if true), None)


def air_mission(mission: str) -> str:
    return "Dust-off" if mission == "dust-off" else mission.replace("-", " ").capitalize()
