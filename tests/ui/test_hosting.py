import math
import pickle
from functools import partial

import pytest

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.problems import ContentError
from defilade.content.setups import load_setup
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.sim.interface.edits import ChangeRules
from defilade.sim.interface.orders import Move
from defilade.ui.app import library
from defilade.ui.hosting.host import Host
from defilade.ui.hosting.live import Live
from defilade.ui.scenes.debrief import Debrief


@pytest.fixture(scope="module")
def host():
    host = Host()
    host.start()
    yield host
    host.stop()


@pytest.fixture(scope="module")
def hamlet():
    return load_setup("hamlet", load_content())


def advance(live, ticks):
    for _ in range(ticks):
        live.playback.step()
    live.playback.call(int)
    return live.playback.update(ticks)


def shown(view):
    return view.tick, view.soldiers, view.contacts, view.things, view.events


def test_a_battle_that_moves_to_the_host_part_way_is_the_same_battle(host, hamlet, tmp_path):
    here, moving = (Match.start(hamlet, 3, record=True) for _ in range(2))
    for _ in range(122):  # between the AI's turns, and in the middle of a reel
        here.step(), moving.step()
    live = Live(host, moving, False)
    views = advance(live, 200)
    assert live.session.hosted and moving.tick == 122 and len(views) == 200
    for view in views:
        here.step()
        assert shown(view) == shown(here.view(None))
    assert any(view.events for view in views) and live.call(Match.hash) == here.hash()
    live.call(partial(Match.save_replay, path=tmp_path / "moved.replay"))
    assert first_difference(Replay.open(tmp_path / "moved.replay")) is None


def test_what_never_changes_is_the_same_object_in_every_view(host, hamlet):
    live = Live(host, Match.start(hamlet, 3, {"blue": None}), False)
    opening, (first, second) = live.playback.view, advance(live, 2)
    assert first.ground is opening.ground and first.setup is second.setup
    assert first.soldiers[0].profile is second.soldiers[0].profile


def test_a_mistake_comes_back_from_the_host_and_the_battle_goes_on(host, hamlet):
    live = Live(host, Match.start(hamlet, 3, {"blue": None}, record=True), False)
    with pytest.raises(ContentError, match="magazine"):
        live.edit(ChangeRules(settings={"weapons.m16.magazine": -1}))
    assert live.order("blue", Move(men=(9999,), to=(5, 5)))[0].reason == "Man 9999 is not one of yours"
    live.edit(ChangeRules(settings={"weapons.m16.magazine": 33}))
    assert live.session.hosted and advance(live, 1)[0].setup.content.weapons["m16"].magazine == 33


def test_a_battle_with_a_custom_bot_stays_where_its_owner_can_see_it(host, hamlet):
    class Counter:
        asked = 0

        def orders(self, view):
            self.asked += 1

    live = Live(host, Match.start(hamlet, 3, {"blue": (bot := Counter())}), False)
    advance(live, 8)
    assert not live.session.hosted and bot.asked == 2


def test_a_pickled_battle_keeps_its_rolls_and_the_last_ticks_events(hamlet):
    match = Match.start(hamlet, 3)
    match.journal()
    while not match.step():
        pass
    copy, men = pickle.loads(pickle.dumps(match)), range(len(match.view(None).soldiers))
    assert shown(copy.view(None)) == shown(match.view(None))
    assert [copy.journal().of(man) for man in men] == [match.journal().of(man) for man in men] != [()] * len(men)


def test_every_tool_works_on_a_hosted_battle_through_to_the_debrief(game, host, monkeypatch):
    monkeypatch.setattr(game.window.host, "pipe", host.pipe)
    game.fight(ticks=40)
    battle = game.scene
    game.key("1")
    foe = next(contact for contact in game.view.contacts if contact.state == "spotted")
    game.window.input_state.mouse = game.pixel(foe.x, foe.y)
    for _ in range(3):  # the odds card, the fog and the detail card all ask their questions
        game.frame(0.1)
        battle.playback.call(int)
    battle.press("quick-save")
    assert battle.live.session.hosted and Match.load(library.quick_save()).tick == 40
    battle.press("sandbox")
    battle.press("inspector")
    game.until(lambda: battle.dock.open.shown)
    battle.press("plans")
    game.until(lambda: battle.dock.open.minds)
    battle.press("rewind")
    game.until(lambda: game.scene is battle and game.view.tick == 0)
    flag = game.view.objectives[0].objective.centre
    battle.live.order("blue", Move(men=(3, 4, 5), to=flag, pace="run"))
    battle.playback.paused, battle.playback.speed = False, 8.0
    game.until(lambda: game.view.result)
    assert any(math.dist((man.x, man.y), flag) < 12 for man in game.view.soldiers)
    battle.press("begin")
    assert isinstance(game.scene, Debrief) and game.scene.report.replay.exists()


def test_a_host_that_dies_is_reported_and_the_next_battle_does_without_it(hamlet):
    host = Host()
    host.start()
    live = Live(host, Match.start(hamlet, 3), False)
    advance(live, 1)
    host.stop()
    with pytest.raises(ConnectionError, match="process that fought the battle has ended"):
        advance(live, 1)
    assert advance(Live(host, Match.start(hamlet, 3), False), 1)[0].tick == 1
