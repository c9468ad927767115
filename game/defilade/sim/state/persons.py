"""Making a mustered man the one whom a scenario has named."""

from dataclasses import replace
from math import ceil

from defilade.content.catalogue import Content
from defilade.content.forces import Person
from defilade.rules import chance
from defilade.sim.state.components import Health, Member, Nerve


def personalised(parts: tuple[object, ...], person: Person | None, content: Content, seed: int) -> tuple[object, ...]:
    """`parts` are his components, which are changed."""
    if person is None:
        return parts
    member, health, nerve = (next(part for part in parts if isinstance(part, kind)) for kind in (Member, Health, Nerve))
    assert isinstance(member, Member) and isinstance(health, Health) and isinstance(nerve, Nerve)
    old, rules = member.profile, content.rules
    role = content.roles[old.role]
    title = role.title if person.title is None else person.title
    profile = member.profile = replace(
        old,
        name=f"{title} {person.name}".strip() if person.name else old.name,
        person=person.name,
        background=person.background or old.background,
        traits=old.traits if person.traits is None else tuple(dict.fromkeys(role.traits + person.traits)),
        skills=dict(sorted((old.skills | person.skills).items())),
        **person.attributes,  # type: ignore[arg-type]
    )
    first, second = (chance.roll(seed, 0, member.id, purpose) for purpose in ("body", "stamina"))
    vitals = health.vitals = rules.bodies.named(rules.body).fresh(profile.endurance, role.experience, (first, second))
    nerve.will = rules.will.rested(profile.mettle)
    if rules.body == "stamina":
        vitals.hit_points = vitals.full_hit_points = person.hit_points or vitals.full_hit_points
        vitals.stamina = vitals.full_stamina = person.stamina or vitals.full_stamina
        vitals.threshold = ceil(vitals.full_stamina * profile.endurance / rules.bodies.stamina.pain)
    return parts
