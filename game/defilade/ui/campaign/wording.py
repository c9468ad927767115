"""What the campaign's screens say of a mission, a man and the enemy."""

from collections.abc import Sequence

from defilade.campaign import health, honours, squads, words
from defilade.campaign.setups import enemy_supplies
from defilade.campaign.tour import Man, Mission, Tour
from defilade.content.campaigns import HELD
from defilade.phrases import listed
from defilade.rules.definition import Colour
from defilade.ui.draw.theme import AMBER, DIM, FOE, GOOD, TEXT
from defilade.ui.draw.words import conditions, sentence

ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
LETTERS = "ABCDEFGH"  # of the offers. The squads have the numbers
GONE = {"dead": "Dead", "missing": "Missing", "home": "Sent home"}
_LEVELS = (
    (0.85, "The enemy sends far fewer men than at first."),
    (0.97, "The enemy sends fewer men than at first."),
    (1.03, "The enemy sends his usual numbers."),
    (1.2, "The enemy sends more men than at first."),
    (float("inf"), "The enemy sends far more men than at first."),
)
_STRENGTHS = ((0.7, "badly mauled"), (0.85, "weakened"), (0.97, "a little short of men"), (1.03, "at full strength"))


def kind(tour: Tour, mission: Mission) -> str:
    return tour.rules.operations[mission.operation].mission.capitalize() if mission.operation else "Set piece"


def ground(tour: Tour, mission: Mission) -> str:
    if mission.scenario:
        return conditions(tour.content.scenarios[mission.scenario])
    it = mission.grounds[mission.chosen]
    return f"{it.country.capitalize()}, {it.light}, {it.weather}"


def reported(mission: Mission) -> str:
    low, high = mission.reported
    return f"{low} to {high}" if low < high else str(low)


def strength(share: float) -> str:
    return next((said for below, said in _STRENGTHS if share < below), "reinforced")


def enemy(tour: Tour, mission: Mission) -> str:
    men = f"{reported(mission)} {'man is' if mission.reported[1] == 1 else 'men are'} reported"
    if mission.formation is None:
        return f"{men}."
    formation = tour.formations[mission.formation]
    support = listed([supply.name.lower() for supply in enemy_supplies(tour, mission)])
    return f"{men}, of {formation.name} ({strength(formation.strength)}){f', with {support}' * bool(support)}."


def enemy_level(tour: Tour) -> str:
    return next(said for below, said in _LEVELS if tour.enemy_level < below)


def formations(tour: Tour) -> list[str]:
    return [
        sentence(f"{it.name}: {strength(it.strength)}{f', with {it.casualties} lost so far' * bool(it.casualties)}")
        for it in tour.formations
    ]


def stakes(tour: Tour, mission: Mission) -> list[tuple[str, str, Colour]]:
    """What winning, losing and ignoring it will do."""
    rules, signed = tour.rules.prestige, words.signed
    won = [*words.effects(tour, mission, mission.won), f"{signed(rules.objective)} prestige an objective"]
    defeat = f"{signed(-rules.defeat)} prestige, or {signed(-rules.withdrawal)} if you withdraw and leave nobody behind"
    lost = [*words.effects(tour, mission, mission.lost), defeat]
    ignored = words.effects(tour, mission, mission.ignored) or ["nothing changes"]
    lines = (("Won", won, GOOD), ("Lost", lost, FOE), ("Ignored", ignored, AMBER))
    return [(name, sentence("; ".join(phrases)), colour) for name, phrases, colour in lines]


def brief_stakes(tour: Tour, mission: Mission) -> list[tuple[str, Colour]]:
    """The chief thing that winning it does, and ignoring it."""
    before, found = tour.control.get(mission.district or "", 0), []
    for name, effect, colour in (("Won", mission.won, GOOD), ("Ignored", mission.ignored, AMBER)):
        after = max(-HELD, min(HELD, before + effect.control)) if mission.district else before
        changes = (
            (effect.frees, "frees our men"),
            (after != before, _shift(before, after)),
            (effect.enemy, "strengthens them" if effect.enemy > 0 else "weakens them"),
            (effect.recruits, words.counted(effect.recruits, "recruit")),
            (effect.prestige, f"{words.signed(effect.prestige)} prestige"),
        )
        found += [(f"{name}: {said}", colour) for holds, said in changes if holds][:1]
    return found


def _shift(before: int, after: int) -> str:
    if after > before:
        return "firms our hold" if before > 0 else "takes the district" if after > 0 else "loosens their hold"
    return "firms their hold" if before < 0 else "loses the district" if after <= 0 else "loosens our hold"


def result_colour(tour: Tour, mission: Mission) -> Colour:
    if mission.outcome is None:
        return DIM
    return GOOD if tour.has_won(mission) else FOE if mission.outcome.winner else TEXT


def squads_named(tour: Tour, numbers: Sequence[int]) -> str:
    return listed([tour.squads[number].name for number in numbers])


def job(tour: Tour, man: Man) -> str:
    """What he will do in the next battle."""
    own = tour.content.roles[man.role].name
    if man.status != "ready" or tour.finished:
        return own
    place = next((it.place for it in squads.line_up(tour, man.squad) if it.man is man), None)
    if place is None:
        return f"{own}, in reserve"
    name = tour.content.roles[place.role].name
    return name if place.job == man.job else f"{name} (acting)"


def state(tour: Tour, man: Man) -> tuple[str, Colour] | None:
    """None for a man who is fit to go."""
    if man.status in GONE:
        return GONE[man.status], DIM if man.status == "home" else FOE
    if man.status == "wounded":
        return "In hospital" if tour.finished else f"Wounded, out {words.counted(man.out, 'stage')}", FOE
    return ("Spent", AMBER) if health.is_spent(tour, man) and not tour.finished else None


def in_short(tour: Tour, man: Man) -> str:
    title = f", {tour.rules.grid.titles[man.title].name}" if man.title else ""
    now = state(tour, man)
    return f"{honours.called(tour, man)}{title}. {job(tour, man)}, level {man.level}. {sentence(now[0]) if now else ''}"


def from_home(man: Man) -> str:
    return f"From {man.home}" if man.home else ""
