"""The campaign's rules in words. They are made from the data, so that they stay true of a mod's."""

from defilade.campaign.tour import Mission, Tour
from defilade.content.campaign_rules import Square
from defilade.content.campaigns import HELD, Effect
from defilade.content.catalogue import Content
from defilade.content.forces import Trait

_CONTROL = ("firmly the enemy's", "the enemy's", "contested", "ours", "firmly ours")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else 'men' if noun == 'man' else noun + 's'}"


def indefinite(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in tuple('aeiou') else 'a'} {noun}"


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−")


def control(steps: int) -> str:
    return _CONTROL[steps + HELD]


def skill_name(content: Content, skill: str) -> str:
    last = skill.rpartition(".")[2]
    if "." in skill and last in content.weapons:
        return content.weapons[last].name
    return last.replace("-", " ") + "s" * (skill.startswith("firearms."))


def with_skill(content: Content, skill: str) -> str:
    name = skill_name(content, skill)
    if "." in skill and skill.rpartition(".")[2] in content.weapons:
        return f"with the {name}"
    return f"{'with' if skill.startswith(('firearms', 'launchers', 'traps')) else 'at'} {name}"


def stage_name(tour: Tour, stage: int) -> str:
    """`stage` counts from 1."""
    stages = tour.campaign.stages
    return (stages[stage - 1].name if 0 < stage <= len(stages) else "") or f"Stage {stage}" if stage else "At the start"


def where(tour: Tour, mission: Mission) -> str:
    if mission.district and not mission.scenario:
        return f"near {tour.campaign.districts[mission.district].name}"
    return f"at {mission.name}".replace("at The ", "at the ")


def effects(tour: Tour, mission: Mission, effect: Effect) -> list[str]:
    """A phrase for each thing that it would change, as things stand."""
    phrases = ["our missing men are freed"] * effect.frees
    if mission.district:
        before = tour.control[mission.district]
        if (after := tour.control_after(mission.district, effect)) != before:
            phrases.append(f"{tour.campaign.districts[mission.district].name} becomes {control(after)}")
    if effect.enemy and mission.formation is not None:
        phrases.append(f"{tour.formations[mission.formation].name} is {'stronger' if effect.enemy > 0 else 'weaker'}")
    phrases += [f"{signed(effect.prestige)} prestige"] * bool(effect.prestige)
    return phrases + [f"{counted(effect.recruits, 'recruit')} will join us"] * bool(effect.recruits)


def result(tour: Tour, mission: Mission) -> str:
    if mission.outcome is None:
        return "Called off" if mission.called_off else "Nobody was sent"
    if mission.outcome.winner is None:
        return "Draw"
    return f"{mission.outcome.grade} {'victory' if tour.has_won(mission) else 'defeat'}".strip().capitalize()


def trait_effects(content: Content, trait: Trait) -> list[str]:
    """A sentence for each thing that it does."""
    attributes = trait.attributes if isinstance(trait, Square) else {}
    homes = " and ".join(content.terrain[name].name.lower() for name in trait.home)
    fixed = (
        (trait.pace != 1, f"× {trait.pace:g} to his pace."),
        (trait.spotting, f"{signed(trait.spotting)} to his roll to spot."),
        (trait.stalking, "Moving slowly, he is as hard to see as if he were still."),
        (trait.medic, "He bandages faster, and can get a downed man back on his feet."),
        (trait.trapping, f"{signed(trait.trapping)} to set, find and disarm traps."),
        (trait.leading, f"{signed(trait.leading)} to his presence."),
        (trait.draws_fire != 1, f"× {trait.draws_fire:g} to how much fire he draws."),
        (trait.scavenging != 1, f"× {trait.scavenging:g} to his time to search the fallen."),
        (homes, f"He hides, spots and tracks one level higher in {homes}."),
    )
    return [
        *(f"{signed(value)} {name}." for name, value in attributes.items()),
        *(text for holds, text in fixed if holds),
        *(rule.sentence.removeprefix(f"{rule.name}: ") for rule in trait.modifiers.values()),
    ]
