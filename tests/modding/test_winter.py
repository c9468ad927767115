"""The example mod `winter`, whose every feature has to act in its battles."""

from collections import Counter
from itertools import pairwise

import pytest

from defilade.battle import Match
from defilade.content import menu
from defilade.content.checking import check
from defilade.content.generator import generate
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.sim.interface.events import Exploded, Fired, Reported

MOST_BATTLES = 12  # it stops as soon as it has seen everything
TERMS = {
    "Firing uphill", "Greatcoat against the snow", "Lying deep in snow", "Poor footing", "Elk hunter", "Broken arm",
    "Suomi at close range", "Under the Maxim", "Dice: 2d6kl1", "Dice: 4d6>=4", "Tripod", "Corrected",
    "Spread of pellets",
}  # fmt: skip
BADGES = {"Numb fingers", "On skis", "No shelter tonight", "Set up", "Packed", "Hot barrel"}
NAMED = {"Rautio", "Kolehmainen", "Voronin", "Halonen"}
OTHERS = {
    "rm38 fires", "dyakonov fires", "fowling-piece fires", "50mm explodes", "vg30 explodes", "box-mine explodes",
    "a barrel is changed", "one round is loaded", "a whole clip is loaded", "the skiers have their order",
    "the light is dusk", "the objective is The farm", "blue has a fire mission", "new-goal", "arrives",
    "blue wins", "red wins", "Night has fallen, and the attack is called off",
}  # fmt: skip


@pytest.fixture(scope="module")
def winter():
    return load_content(["winter"])


def signs_in(view, before, journal):
    for man in view.soldiers:
        yield from (badge.name for badge in man.badges)
        yield from man.injuries
        yield from (term.name for entry in journal.of(man.id) if entry.tick >= before.tick for term in entry.terms)
        yield man.profile.name.split()[-1]
        if man.doing.startswith("Changing the barrel"):
            yield "a barrel is changed"
        if man.unit == "Skiers" and any(unit.detached for unit in view.units if unit.name == "Skiers"):
            yield "the skiers have their order"
    for was, man in zip(before.soldiers, view.soldiers, strict=False):
        if was.id == man.id and was.weapon == man.weapon:
            loaded = man.weapon, was.spare - man.spare
            yield {("fowling-piece", 1): "one round is loaded", ("m27", 5): "a whole clip is loaded"}.get(loaded)
    yield f"the light is {view.setup.scenario.light}"
    yield f"the objective is {view.objectives[0].objective.name}"


def fight(setup, seed):
    """What was seen to happen, and the ticks between one shot and the next of each M/27 rifle."""
    match = Match.start(setup, seed)
    journal, before, seen, shots = match.journal(), match.view(None), set(), []
    while not match.result:
        for event in match.step():
            if isinstance(event, Fired):
                seen.add(f"{event.weapon} fires")
                shots += [(event.shooter, event.tick)] * (event.weapon == "m27")
            elif isinstance(event, Exploded):
                seen.add(f"{event.explosive} explodes")
            elif isinstance(event, Reported):
                seen |= {event.what, event.text}
                if event.what == "says" and match.view("blue").mortars:
                    seen.add("blue has a fire mission")
        if match.tick % 8 == 0:
            view = match.view(None)
            seen.update(signs_in(view, before, journal))
            before = view
    gaps = Counter(later - tick for (man, tick), (same, later) in pairwise(sorted(shots)) if man == same)
    return seen | {f"{match.result.winner} wins", match.result.reason}, gaps


def test_it_has_no_warning_and_takes_the_place_of_the_base_game(winter):
    report = check("winter")
    assert report.errors + report.warnings == ()
    assert menu.in_order(winter) == ["frozen-river", "forest-post", "river-again"]
    assert menu.campaigns(winter) == ["december"]
    assert [name for name, it in winter.factions.items() if not it.hidden] == ["finnish", "soviet"]
    assert menu.tagline(["winter"]).startswith("Karelia")
    country = generate(64, 48, 4, winter)
    laid = {country.legend[kind] for kind in country.kinds.flat}
    assert {"snow", "spruce"} <= laid
    assert laid.isdisjoint({"grass", "jungle", "paddy", "palm", "hut"})


def test_published_units_become_the_games(winter):
    rifle, suomi = winter.weapons["m91-30"], winter.weapons["suomi"]
    assert (rifle.cycle, rifle.reload, suomi.rate) == (7, 18, 3.75)
    assert rifle.weight == pytest.approx(3.99, abs=0.01)


def test_every_feature_acts_in_a_whole_battle(winter):
    setup = load_setup("frozen-river", winter)
    messages = {action.text for event in setup.scenario.events for action in event.do if action.kind == "say"}
    unseen = TERMS | BADGES | NAMED | OTHERS | messages | set(winter.injuries)
    for seed in range(MOST_BATTLES):
        seen, gaps = fight(setup, seed)
        assert min(gaps) >= winter.weapons["m27"].cycle
        unseen -= seen
        if not unseen:
            break
    assert unseen == set()


def test_a_map_made_with_it_says_to_play_with_it(defilade):
    _, printed = defilade("new", "map", "snow.tmx", "--size", "32x32", "--seed", "1", "--mod", "winter")
    assert "defilade play snow.tmx --mod winter" in printed
