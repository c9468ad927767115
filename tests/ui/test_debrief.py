import math

import pytest

from defilade.battle import Match
from defilade.records.replay import Replay
from defilade.rules.definition import SIDES
from defilade.sim.interface.events import Reported, Wounded
from defilade.ui.debrief.chronicle import STRIDE, Chronicle
from defilade.ui.debrief.report import Report
from defilade.ui.hosting.ledger import Ledger
from defilade.ui.scenes.debrief import Debrief
from defilade.ui.scenes.replay import ReplayScene


@pytest.fixture(scope="module")
def fought(brawl, tmp_path_factory):
    match, ledger = Match.start(brawl, 1, dict.fromkeys(SIDES, "rush"), record=True), Ledger(0)
    while not match.result:
        ledger.enter(match.step())
    match.save_replay(path := tmp_path_factory.mktemp("fought") / "brawl.replay")
    return Report(match.view(None), "blue", {side: match.tally(side) for side in SIDES}, ledger, path, lambda: None)


def test_the_chronicle_has_every_round_every_wound_and_every_step(fought):
    chronicle, replay = Chronicle.read(fought.replay, fought.view), Replay.open(fought.replay)
    names, wounds = {man.id: man.profile.name for man in fought.view.soldiers}, 0
    for side in SIDES:
        assert chronicle.volume[side].total() == fought.tallies[side].rounds_fired
        assert chronicle.ledger.shooting[side].hits == fought.ledger.shooting[side].hits
    for tick in range(fought.view.tick + 1):
        view = replay.view(tick, None)
        assert all(math.dist(chronicle.place(man.id, tick), (man.x, man.y)) < STRIDE for man in view.soldiers)
        for wound in (event for event in view.events if isinstance(event, Wounded)):
            wounds += 1
            culprit = names[wound.by] if wound.by not in (None, wound.man) else ""
            lines = [line.text for line in chronicle.stories[wound.man] if line.tick == wound.tick]
            assert any(wound.part.replace("-", " ") in line and culprit in line for line in lines)
    assert wounds == sum(map(len, fought.ledger.wounds.values())) > 0


def test_calls_stay_out_of_the_mens_stories(fought):
    chronicle, replay = Chronicle.read(fought.replay, fought.view), Replay.open(fought.replay)
    events = [event for tick in range(fought.view.tick + 1) for event in replay.view(tick, None).events]
    calls = [event for event in events if isinstance(event, Reported) and event.news == "call"]
    assert calls
    assert not [call for call in calls for line in chronicle.stories[call.man] if call.text in line.text]


def test_a_moment_picked_from_the_list_opens_the_replay_just_before_it(game, fought):
    game.window.show(Debrief(game.router, fought))
    game.until(lambda: game.scene.chronicle.marks)
    game.scene.tick = fought.view.tick - 1
    game.frame()
    game.press("Watch that moment")
    game.until(lambda: isinstance(game.scene, ReplayScene), 0)
    assert game.view.tick == fought.view.tick - 1 - fought.view.setup.content.rules.ticks(5) > 0


def test_with_no_replay_the_wounded_still_have_their_stories(game, fought):
    report = Report(fought.view, None, fought.tallies, fought.ledger, None, fought.again)
    game.window.show(Debrief(game.router, report))
    game.frame()
    game.press("The men")
    hit = [man for man, wounds in fought.ledger.wounds.items() if wounds]
    assert hit
    assert all(game.scene.chronicle.stories[man] for man in hit)
