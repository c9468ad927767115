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


@pytest.mark.parametrize("copy_every", [1e9, 0], ids=["from the first copy", "from a later one"])
def test_a_battle_whose_host_dies_goes_on_just_as_it_was(hamlet, monkeypatch, tmp_path, copy_every):
    monkeypatch.setattr("defilade.ui.hosting.host.COPY_EVERY", copy_every)
    monkeypatch.setattr("defilade.ui.hosting.host.COPYING_SHARE", math.inf)
    host = Host()
    host.start()
    lives = [Live(each, Match.start(hamlet, 3, {"blue": None}, record=True), False) for each in (host, Host())]
    for live in lives:
        advance(live, 30)
        live.playback.call(partial(live.rewind, 20))
        live.rewound()
        live.order("blue", Move(men=(0, 1), to=(60, 60)))
        live.edit(ChangeRules(settings={"weapons.m16.magazine": 33}))
        live.hand_over("red", "rush")
        advance(live, 10)
    hosted, unhosted = lives
    hosted.call(partial(Match.save, path=tmp_path / "once.save"))
    (tmp_path / "once.save").unlink()
    assert hosted.session.hosted and (len(hosted.session._since) == 1) == (copy_every == 0)
    host.stop()
    ground = hosted.playback.view.ground
    assert [shown(view) for view in advance(hosted, 10)] == [shown(view) for view in advance(unhosted, 10)]
    assert hosted.call(Match.hash) == unhosted.call(Match.hash) and hosted.playback.view.ground is ground
    assert first_difference(hosted.call(Match.replay)) is None and not (tmp_path / "once.save").exists()


def test_a_battle_whose_host_dies_is_saved_before_it_goes_on_and_the_player_is_told(game):
    game.window.host.start()
    game.fight()
    advance(game.scene.live, 5)
    game.window.host.stop()
    advance(game.scene.live, 1)
    game.frame()
    assert [Match.load(entry.path).tick for entry in library.saves()] == [5] and game.view.tick == 6
    assert "Nothing is lost" in game.window.notice
