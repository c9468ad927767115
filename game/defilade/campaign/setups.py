"""A mission, made into a battle."""

from dataclasses import replace

from defilade.campaign import words
from defilade.campaign.forces import Muster
from defilade.campaign.planning import usable_supplies
from defilade.campaign.tour import Mission, Tour
from defilade.content.battlemap import BattleMap, Placement
from defilade.content.campaigns import Supply
from defilade.content.catalogue import Setup
from defilade.content.events import BattleFacts
from defilade.content.generator import generate
from defilade.content.missions import on_the_way
from defilade.content.scenario import Deployment, Force, Scenario
from defilade.content.skirmish import Site, Skirmish
from defilade.content.unused import actions_of
from defilade.rules import chance
from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.rules.facts import MomentFacts, Span
from defilade.rules.modifiers import HouseRule
from defilade.terrain.ground import Ground, along, distance, heading

_TRAPPED = (0.45, 0.8)  # the stretch of the enemy's way on which traps are laid, as shares of it
_NEVER = BattleFacts(seconds=Span(most=-1))
_ASIDE = 8.0  # metres either side of it


def map_of(tour: Tour, mission: Mission) -> BattleMap:
    if mission.scenario:
        return tour.maps[mission.scenario]
    return generate(*tour.rules.map, mission.grounds[mission.chosen].seed, tour.content)


def supplies_of(tour: Tour, mission: Mission) -> list[Supply]:
    return [tour.army.supplies[id_] for squad in mission.squads for id_ in tour.squads[squad].supplies]


def enemy_supplies(tour: Tour, mission: Mission) -> list[Supply]:
    """A written scenario has its own."""
    if mission.scenario or mission.formation is None:
        return []
    formation = tour.formations[mission.formation]
    usable = usable_supplies(tour.content, tour.enemy, formation.faction)
    return [usable[id_] for id_ in formation.supplies if id_ in usable]


def setup_of(tour: Tour, mission: Mission) -> Setup:
    """With the squads that have set out for it."""
    side, supplies = tour.side, supplies_of(tour, mission)
    setup = _written(tour, mission.scenario) if mission.scenario else _generated(tour, mission)
    muster, force, layout = Muster(setup.content), setup.scenario.force(side), setup.map.layout
    teams = [team for squad in mission.squads for team in muster.teams(tour, squad)]
    if mission.scenario:
        force = muster.in_place_of(tour, force, teams)
    else:
        force = force.model_copy(update={"units": tuple(muster.as_squads(tour, teams))})
    changes = {side: _supported(force, supplies), "modifiers": setup.scenario.modifiers | _conduct(tour)}
    if mission.district:
        changes["place"] = f"{tour.campaign.districts[mission.district].name}, {words.stage_name(tour, mission.stage)}"
    layout = layout.model_copy(update={"traps": layout.traps + _traps(setup, side, supplies, mission.seed)})
    scenario = _without_the_absent(setup.scenario.model_copy(update=changes))
    return Setup(muster.content(), scenario, replace(setup.map, layout=layout))


def _without_the_absent(scenario: Scenario) -> Scenario:
    """An event about a man whose place has been taken never fires. It stays, since others may name its flags."""
    forces = [it for side in SIDES for it in (*scenario.force(side).units, *scenario.force(side).lifts)]
    men = [man for it in forces for man in it.men]
    men += [man for it in actions_of(scenario, "arrive") for man in it.men or ()]
    present = {man.name.lower() for man in men}

    def narrowed(facts: BattleFacts | None) -> BattleFacts | None:
        if facts is None or facts.man is None:
            return facts
        named = tuple(name for name in facts.man if name.lower() in present)
        return facts.model_copy(update={"man": named}) if named else _NEVER

    events = (
        it.model_copy(update={"when": narrowed(it.when), "unless": narrowed(it.unless)}) for it in scenario.events
    )
    return scenario.model_copy(update={"events": tuple(events)})


def _written(tour: Tour, id_: str) -> Setup:
    """The side's units that the map places become the scenario's, which can name their men."""
    scenario, field, side = tour.content.scenarios[id_], tour.maps[id_], tour.side
    force, placed = scenario.force(side), field.layout.units
    own = tuple(Deployment(unit=it.id, name=it.name, at=it.at) for it in placed if it.side == side)
    layout = field.layout.model_copy(update={"units": tuple(it for it in placed if it.side != side)})
    scenario = scenario.model_copy(update={side: force.model_copy(update={"units": force.units + own})})
    return Setup(tour.content, scenario, replace(field, layout=layout))


def _generated(tour: Tour, mission: Mission) -> Setup:
    assert mission.operation and mission.formation is not None
    ground, side, enemy = mission.grounds[mission.chosen], tour.side, enemy_of(tour.side)
    skirmish = Skirmish(
        Site(mission.name, "", ""), {side: tour.faction, enemy: tour.formations[mission.formation].faction},
        tour.content.rules.preset, {side: 0, enemy: mission.points}, ground.light, ground.weather,
        tour.rules.operations[mission.operation].mission, side,
    )  # fmt: skip
    setup = skirmish.setup(tour.content, map_of(tour, mission))
    changes: dict[str, object] = {"description": mission.description, "losses": tour.rules.losses}
    supplies = enemy_supplies(tour, mission)
    scenario = setup.scenario.model_copy(update=changes | {enemy: _supported(setup.scenario.force(enemy), supplies)})
    layout = setup.map.layout.model_copy(update={"traps": _traps(setup, enemy, supplies, mission.seed)})
    return Setup(setup.content, scenario, replace(setup.map, layout=layout))


def _supported(force: Force, supplies: list[Supply]) -> Force:
    helicopters = dict(force.helicopters)
    for kind, number in (it for supply in supplies for it in supply.helicopters.items()):
        helicopters[kind] = helicopters.get(kind, 0) + number
    allies = tuple(Deployment(unit=supply.allies) for supply in supplies if supply.allies)
    mortars = force.mortars + sum([supply.mortars for supply in supplies])
    return force.model_copy(update={"units": force.units + allies, "mortars": mortars, "helicopters": helicopters})


def _conduct(tour: Tour) -> dict[str, HouseRule]:
    if not (will := min(1000.0, tour.rules.enemy.stain * tour.stains)):
        return {}
    facts = MomentFacts(side=(enemy_of(tour.side),))
    return {"tour-stain": HouseRule(name="Expects no quarter", affects="will", value=will, when=facts)}


def _traps(setup: Setup, side: Side, supplies: list[Supply], seed: int) -> tuple[Placement, ...]:
    """On the enemy's way to the first objective, or to this side if he is there already."""
    if not (traps := [id_ for supply in supplies for id_, number in supply.traps.items() for _ in range(number)]):
        return ()
    layout, ground = setup.map.layout, Ground(setup.map.shapes(setup.content.terrain))
    home, start = (next(zone.centre for zone in layout.zones if zone.side == it) for it in (side, enemy_of(side)))
    prize = layout.objectives[0].centre
    goal, placed = prize if distance(start, prize) > distance(start, home) / 3 else home, []
    for number, id_ in enumerate(traps):
        share = _TRAPPED[0] + (_TRAPPED[1] - _TRAPPED[0]) * (number + 0.5) / len(traps)
        aside = _ASIDE * (2 * chance.roll(seed, 0, number, "trap") - 1)
        at = on_the_way(ground, start, goal, share)
        beside = ground.clamp(along(at, heading(start, goal), 0, aside))
        placed.append(Placement(side=side, id=id_, at=beside if ground.can_stand(*beside) else at))
    return tuple(placed)
