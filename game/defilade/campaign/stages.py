"""Starting a tour, setting out, and closing a stage."""

from collections.abc import Mapping

from defilade.campaign import advice, health, honours, learning, planning, province, squads, words
from defilade.campaign.recruits import enlist, first_force
from defilade.campaign.tour import Entry, Formation, Man, Mission, Part, Squad, Tour, pick
from defilade.content.battlemap import BattleMap
from defilade.content.campaigns import Campaign
from defilade.content.catalogue import Content
from defilade.phrases import listed
from defilade.rules.definition import Side, enemy_of

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")


def begin(
    content: Content, maps: Mapping[str, BattleMap], id_: str, side: Side, seed: int, opponent: str = "regular"
) -> Tour:
    """`maps` has that of each of the campaign's scenarios."""
    campaign = content.campaigns[id_]
    army, enemy = campaign.army(side), campaign.army(enemy_of(side))
    theirs = _faction(content, campaign, enemy_of(side))
    formations = [
        Formation(name=it.name, faction=it.faction or theirs, supplies=it.supplies, full=it.strength)
        for it in enemy.formations
    ]
    tour = Tour(
        content=content, maps=dict(maps), id=id_, side=side, seed=seed, faction=_faction(content, campaign, side),
        opponent=opponent, prestige=army.prestige,
        control={name: it.control * (1 if side == "blue" else -1) for name, it in campaign.districts.items()},
        formations=formations or [Formation(name="The enemy", faction=theirs)] * bool(campaign.districts),
    )  # fmt: skip
    tour.squads = [Squad(name=f"{nth} squad", units=(unit,)) for nth, unit in zip(_ORDINALS, army.squads, strict=False)]
    first = tuple(it.unit for it in first_force(tour)) or (content.factions[tour.faction].squad,)
    tour.squads = tour.squads or [Squad(name=army.name, units=first)]
    for number in range(len(tour.squads)):
        for index, place in enumerate(squads.establishment(tour, number)):
            enlist(tour, place.role, place.job, number, index)
    _open(tour)
    return tour


def set_out(tour: Tour) -> None:
    """The plan is paid for, and can no longer change."""
    taken, tour.prestige, tour.under_way = planning.taken(tour), planning.prestige_left(tour), True
    for number, squad in enumerate(tour.squads):
        if squad.commission and (leader := squads.leader_of(tour, number)):
            leader.commissions += 1
            tour.note(
                leader,
                "promoted",
                f"Was commissioned as {words.indefinite(honours.rank_of(tour, leader).name.lower())}.",
            )
        for _ in range(squad.replacements):
            squads.reinforce(tour, number)
        squad.supplies += squad.ordered
        squad.ordered, squad.replacements, squad.commission = [], 0, False
        if squad.mission is not None and squad.mission in taken and squads.ready(tour, number):
            tour.offers[squad.mission].squads.append(number)
    tour.led, tour.unread = tour.led if tour.led in taken else None, False


def pending(tour: Tour) -> list[int]:
    """The offers that have yet to be fought. They may be fought in any order, or at once."""
    return [number for number, it in enumerate(tour.offers) if it.squads and not (it.outcome or it.called_off)]


def close(tour: Tour) -> None:
    """Once nothing is pending."""
    fought = {part.man for mission in tour.offers if mission.outcome for part in mission.outcome.parts}
    for man in tour.men:
        if man.serving and man.id not in fought:
            health.recover(tour, man)
    for mission in tour.offers:
        if province.effect_of(tour, mission).frees:  # those who were missing when it set out
            _free_the_missing(tour, mission)
    province.regroup(tour)
    for mission in tour.offers:
        _settle(tour, mission)
    if income := tour.rules.prestige.district * len(province.held(tour)):
        text = f"{words.signed(income)} prestige, for {words.counted(len(province.held(tour)), 'district')} held."
        tour.reports.append(Entry(stage=tour.stage + 1, news="battle", text=text))
    tour.prestige = max(0, tour.prestige + income + sum([points for it in tour.offers for _, points in it.prestige]))
    for number in range(len(tour.squads)):
        squads.fill_vacancies(tour, number)
    recruits = sum([province.effect_of(tour, mission).recruits for mission in tour.offers])
    tour.past += tour.offers
    tour.stage, tour.offers, tour.under_way, tour.led, tour.unread = tour.stage + 1, [], False, None, True
    for squad in tour.squads:
        squad.mission = None
    if not tour.finished:
        _replace(tour, recruits)
        _open(tour)


def _open(tour: Tour) -> None:
    tour.offers = province.offers(tour)
    advice.propose(tour)


def _faction(content: Content, campaign: Campaign, side: Side) -> str:
    written = (content.scenarios[stage.scenario] for stage in campaign.stages if stage.scenario)
    return campaign.army(side).faction or next(written).force(side).faction


def _settle(tour: Tour, mission: Mission) -> None:
    province.change(tour, mission)
    mission.prestige = _prestige(tour, mission)
    if mission.outcome is None:
        return
    for part in mission.outcome.parts:
        _come_back(tour, tour.men[part.man], part, mission)
    for squad in (tour.squads[number] for number in mission.squads):
        squad.supplies = [id_ for id_ in squad.supplies if tour.army.supplies[id_].lasting]


def _prestige(tour: Tour, mission: Mission) -> list[tuple[str, int]]:
    rules, outcome, lines = tour.rules.prestige, mission.outcome, list[tuple[str, int]]()
    if outcome and tour.has_won(mission):
        lines.append((f"{words.counted(outcome.goals, 'objective')} met", rules.objective * outcome.goals))
    elif outcome and outcome.winner:
        lines.append(("An orderly withdrawal", -rules.withdrawal) if outcome.orderly else ("A defeat", -rules.defeat))
    stains = sum([part.counts.get("stains", 0) for part in outcome.parts]) if outcome else 0
    lines += [
        ("The mission", province.effect_of(tour, mission).prestige),
        ("Firing on a prisoner", -rules.stain * stains),
    ]
    return [line for line in lines if line[1]]


def _come_back(tour: Tour, man: Man, part: Part, mission: Mission) -> None:
    where = words.where(tour, mission)
    for counter, amount in part.counts.items():
        man.counts[counter] = man.counts.get(counter, 0) + amount
    tour.note(man, "battle", f"{mission.name}: {words.result(tour, mission).lower()}.{_account(part)}")
    if part.counts.get("stains"):
        tour.note(man, "stain", f"Fired on a man who had surrendered, {where}. Nothing will cancel that.")
    if part.fate == "dead":
        man.status = "dead"
        tour.note(man, "killed", f"Was killed {where}{f', {part.wound}' * bool(part.wound)}.")
    elif part.fate == "taken":
        man.status = "missing"
        tour.note(
            man, "missing", f"Was {f'{part.wound}, and left behind' if part.wound else 'taken prisoner'} {where}."
        )
    elif part.fate != "unhurt":
        health.tend(tour, man, part, where)
    if man.status in ("ready", "wounded", "missing"):
        honours.earn_deed(tour, man, part)
        learning.gain_experience(tour, man, part, tour.has_won(mission))
        learning.practise(tour, man, part)
        health.bear_strain(tour, man, part)
    honours.award_medals(tour, man)
    man.place = man.place if man.serving else None


def _account(part: Part) -> str:
    counts, phrases = part.counts, list[str]()
    for amount, text in (
        (counts.get("saved", 0), "bandaged {}"), (counts.get("carried", 0), "carried {}"),
        (counts.get("rallied", 0), "rallied {}"), (counts.get("pinned", 0), "pinned {}"),
        (counts.get("downed", 0), "brought down {}"), (counts.get("prisoners", 0), "captured {}"),
    ):  # fmt: skip
        phrases += [text.format("a man" if amount == 1 else f"{amount} men")] * bool(amount)
    phrases += ["lost his nerve"] * bool(counts.get("ran")) + ["never fired"] * (not counts.get("rounds"))
    if not phrases:
        return f" He fired {words.counted(counts.get('rounds', 0), 'round')}."
    return f" He {listed(phrases)}."


def _free_the_missing(tour: Tour, mission: Mission) -> None:
    for man in tour.men:
        if man.status == "missing":
            man.status, man.out = "wounded", 1
            tour.note(man, "freed", f"Was freed {words.where(tour, mission)}, and needs a stage to recover.")


def _replace(tour: Tour, recruits: int) -> None:
    """Those who come for nothing go to the weakest squads. There are always enough men for one squad."""
    everyone, held = range(len(tour.squads)), province.held(tour)
    local = int(tour.army.local * len(held))
    for nth in range(local + tour.army.replacements + recruits):
        weakest = max(everyone, key=lambda squad: squads.shortfall(tour, squad))
        if squads.shortfall(tour, weakest):
            squads.reinforce(tour, weakest, pick(held, tour.roll("district", nth)) if nth < local else None)
    strongest = min(everyone, key=lambda squad: squads.shortfall(tour, squad))
    while sum([man.status == "ready" for man in tour.men]) < len(squads.establishment(tour, strongest)):
        squads.reinforce(tour, strongest)
