"""Starting a mission's battle, and reading what came of it."""

from collections.abc import Callable
from contextlib import suppress

from defilade.battle import Match
from defilade.campaign import squads, stages
from defilade.campaign.setups import setup_of, supplies_of
from defilade.campaign.tour import Counts, Fate, Mission, Outcome, Part, Tour
from defilade.content.campaign_rules import Counter, Job
from defilade.content.catalogue import Content
from defilade.errors import DefiladeError
from defilade.rules.definition import enemy_of
from defilade.sim.interface.service import ServiceRecord
from defilade.sim.interface.views import Soldier, View

DEPUTY = "regular"  # the AI that leads the player's men where he does not
_COPIED: tuple[Counter, ...] = (
    "hits", "downed", "harm-balance", "pinned", "found", "throws", "traps", "saved", "carried", "rallied", "prisoners",
    "stains",
)  # fmt: skip


def start(tour: Tour, offer: int, level: str | None, *, record: bool = False) -> Match:
    """With no `level`, the player commands."""
    mission = tour.offers[offer]
    setup, enemy = setup_of(tour, mission), enemy_of(tour.side)
    ai = {tour.side: level, enemy: "script" if setup.scenario.force(enemy).script else tour.opponent}
    return Match.start(setup, mission.seed, ai, record=record)


def fight(match: Match, stopped: Callable[[], object] = bool) -> None:
    while not (match.result or stopped()):
        match.step()


def fight_stage(tour: Tour, level: str = DEPUTY) -> None:
    """The whole of one, by the plan that stands."""
    if not tour.under_way:
        stages.set_out(tour)
    for offer in stages.pending(tour):
        if match := resume(tour, offer, level, None):
            fight(match)
            tour.offers[offer].outcome = outcome_of(tour, offer, match)
    stages.close(tour)


def resume(tour: Tour, offer: int, level: str | None, save: bytes | None, *, record: bool = False) -> Match | None:
    """From its save if it has one, or else from the start.

    None if it cannot start. A mod's mistake must not end the campaign, so the mission is called off and counts for
    nothing.
    """
    if save:
        with suppress(DefiladeError):
            return Match.load(tour.offers[offer].name, record, ai={tour.side: level}, data=save)
    try:
        return start(tour, offer, level, record=record)
    except DefiladeError as error:
        tour.offers[offer].called_off = str(error)
        return None


def outcome_of(tour: Tour, offer: int, match: Match) -> Outcome:
    """Of a battle that is over. Men who were never flown in took no part."""
    mission, side, result = tour.offers[offer], tour.side, match.result
    assert result is not None
    view, records, won = match.view(side), match.service_records(side), result.winner == side
    posted = {it.man.name: it for squad in mission.squads for it in squads.line_up(tour, squad)}
    ours = {man.id: posted[man.profile.person] for man in view.soldiers if man.profile.person in posted}
    soldiers = [man for man in view.soldiers if man.id in ours]
    goals = _goals(match.view(None), tour) * won
    seconds, parts = match.setup.content.rules.time.tick, []
    for soldier in soldiers:
        record, (place, man) = records[soldier.id], ours[soldier.id]
        part = _part(view, soldier, record, man.id, place.job, _fate(tour, mission, view, soldier, record))
        part.bearer = ours[record.bearer].man.id if record.bearer in ours else None
        parts.append(part)
    for part in parts:
        others = [other.fate for other in parts if other is not part]
        back = len(others) - others.count("dead") - others.count("taken")
        part.counts |= {"victories": int(won), "goals": goals, "friends-back": back}
        part.counts = {counter: amount for counter, amount in part.counts.items() if amount}
        part.causes["deaths"] = others.count("dead")
    enemy, abandoned = match.tally(enemy_of(side)), any(part.fate == "taken" for part in parts)
    return Outcome(
        winner=result.winner, grade=result.grade, reason=result.reason, minutes=result.tick * seconds / 60, goals=goals,
        orderly=view.resolve.spirit == "withdrawing" and not abandoned, enemy_men=enemy.soldiers,
        enemy_casualties=enemy.casualties, parts=parts,
    )  # fmt: skip


def _goals(view: View, tour: Tour) -> int:
    """Of a side that has won. Its mission is one at the least."""
    if view.setup.scenario.force(tour.side).goal in ("patrol", "raid"):
        return max(1, len(view.objectives) - len(view.to_visit))
    return max(1, sum([held.side == tour.side for held in view.objectives]))


def _fate(tour: Tour, mission: Mission, view: View, soldier: Soldier, record: ServiceRecord) -> Fate:
    if soldier.status == "dead":
        return "dead"
    winner = view.result.winner if view.result else None
    lying = soldier.left_behind or soldier.status == "down"
    tunnels = any(supply.tunnels for supply in supplies_of(tour, mission))
    if lying and winner == enemy_of(tour.side) and not tunnels:
        return "taken"
    if soldier.status == "surrendered" and not lying and winner != tour.side:
        return "taken"
    return "down" if lying or soldier.evacuated else "hurt" if record.health < 1 else "unhurt"


def _part(view: View, soldier: Soldier, record: ServiceRecord, man: int, job: Job, fate: Fate) -> Part:
    content, scenario = view.setup.content, view.setup.scenario
    tick = content.rules.time.tick
    beat, hit = tick * content.rules.time.beat, record.health < 1 or fate == "dead"
    counts: Counts = {counter: record.counts.get(counter, 0) for counter in _COPIED}
    counts |= {
        "battles": 1, "minutes": round(sum(record.beats.values()) * beat / 60), "rounds": sum(record.rounds.values()),
        "wounds": int(hit), "unhurt": int(not hit), "ran": int("ran" in record.counts),
    }  # fmt: skip
    return Part(
        man=man, job=job, fate=fate, counts=counts,
        causes={
            "blasts": record.counts.get("blasts", 0), "bullets": record.counts.get("beats-pinned", 0) * beat,
            "darkness": scenario.light == "night",
            "unseen": record.counts.get("beats-ambushed", 0) * beat,
        },
        minutes={terrain: beats * beat / 60 for terrain, beats in sorted(record.beats.items())},
        weapon=max(sorted(record.rounds), key=record.rounds.__getitem__, default=soldier.weapon),
        harm=1 - record.health, flown=record.flown and fate == "down", wound=_wound(content, record) * hit,
        waited=0 if record.fell is None else max(0, (record.collected or view.tick) - record.fell) * tick / 60,
    )  # fmt: skip


def _wound(content: Content, record: ServiceRecord) -> str:
    if record.wound is None:
        return ""
    part, cause = record.wound
    how = "shot" if cause in content.weapons else "hit by fragments" if cause in content.explosives else "wounded"
    if cause in content.explosives and content.explosives[cause].stakes:
        how = "caught by a trap"
    return f"{how} in the {part.replace('-', ' ')}"
