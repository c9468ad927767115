from brawl import fight
from defilade.battle import Match
from defilade.content.loading import with_settings
from defilade.lab.moments import fight_on, moment_of
from defilade.sim.interface.edits import ChangeRules


def test_a_moment_goes_on_as_it_would_with_its_own_seed_and_otherwise_with_another(brawl):
    match = fight(Match.start(brawl, 3), 40)
    moment = moment_of(match)
    match.edit(ChangeRules(settings={"rules.body": brawl.content.rules.body}))  # any edit weighs each man's kit anew
    runs = [fight_on(moment, brawl.content, seed) for seed in (3, 4, 4)]
    assert runs[0].hash == fight(match).hash() and runs[1] == runs[2] and runs[0].sides != runs[1].sides


def test_a_moment_can_be_fought_under_the_body_and_the_numbers_that_it_no_longer_has(brawl):
    match = fight(Match.start(brawl, 3, {"red": None}), 40)
    match.edit(ChangeRules(settings={"rules.body": "wound-chart", "weapons.m16.sights": 20}))
    moment = moment_of(match)
    without = fight_on(moment, brawl.content, 5)
    assert without.finished and moment.ai["red"] == "regular"
    assert without.hash != fight_on(moment, moment.setup.content, 5).hash
    assert without.hash != fight_on(moment, with_settings(brawl.content, {"weapons.m16.sights": 20}), 5).hash
