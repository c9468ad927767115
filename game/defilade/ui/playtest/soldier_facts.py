"""All that a view holds of one man, in words and numbers."""

from defilade.sim.interface.orders import Order
from defilade.sim.interface.views import Soldier, View
from defilade.ui.draw import words

ATTRIBUTES = ("strength", "agility", "endurance", "perception", "presence", "mettle")


def soldier_facts(view: View, man: Soldier) -> list[tuple[str, str]]:
    """Labelled facts. One that does not apply is empty."""
    content, profile = view.setup.content, man.profile
    names = {other.id: other.profile.name for other in view.soldiers}
    ground = view.ground.terrain(*view.ground.clamp((man.x, man.y))).name.lower()
    past = content.backgrounds.get(profile.background)
    kit = [f"{content.explosives[kind].name} ×{count}" for kind, count in man.explosives.items() if count]
    kit += [content.blades[profile.blade].name, *(content.armour[worn].name for worn in profile.armour)]
    kit += ["Radio"] * profile.radio + [f"{profile.binoculars:g}× binoculars"] * (profile.binoculars > 1)
    weapon = content.weapons.get(man.weapon)
    return [
        ("Status", ", ".join([man.status, *(f"{label} {share:.0%}" for label, share in man.gauges)])),
        ("Wounds", words.wounds(content, man)),
        ("Place", f"{man.x:.1f}, {man.y:.1f} m: {ground}"),
        ("Posture", f"{man.stance}, {man.pace or 'still'}" + f", told to keep {man.kept}" * bool(man.kept)),
        ("Suppression", f"{man.suppression * 100:.0f}: {man.fear}" + ", under fire" * bool(man.threat)),
        ("Will", f"{man.will * 100:.0f}: {man.morale}"),
        ("Fatigue", f"{man.fatigue * 100:.0f}"),
        *((badge.name, badge.effect) for badge in man.shown_badges),
        ("Order", ", then ".join(_order(order) for order in (man.order, *man.later) if order) or "none"),
        ("Standing", f"{man.fire} fire, {man.shots} shots"),
        ("Target", "" if man.target is None else names.get(man.target, "an enemy")),
        ("Weapon", f"{weapon.name}: {man.rounds} loaded, {man.spare} spare, {man.fired} fired" if weapon else ""),
        ("Kit", ", ".join(kit)),
        ("Attributes", ", ".join(f"{name} {getattr(profile, name)}" for name in ATTRIBUTES)),
        ("Skills", ", ".join(f"{skill} {level}" for skill, level in profile.skills.items())),
        ("Background", past.name if past else ""),
        ("Traits", ", ".join(content.traits[trait].name for trait in profile.traits)),
    ]


def _order(order: Order) -> str:
    place = next((getattr(order, key) for key in ("to", "at", "toward") if hasattr(order, key)), None)
    where = f" ({place[0]:.0f}, {place[1]:.0f})" if place else ""
    return words.plain(order.kind) + where + f" on go-code {order.go_code}" * bool(order.go_code)
