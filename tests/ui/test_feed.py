from dataclasses import replace

from defilade.content.setups import load_setup
from defilade.sim.interface.events import Wounded
from defilade.sim.simulation import Simulation
from defilade.ui.hud.feed import Feed
from field import base


def test_a_man_who_is_hit_again_goes_down_only_once():
    feed, view = Feed(), Simulation.start(load_setup("hamlet", base()), 1).view("blue")
    man = view.soldiers[0]
    feed.notice(view, "blue")
    for part, status in (("chest", "down"), ("neck", "down"), ("head", "dead")):
        hit = Wounded(0, "blue", man.id, (man.x, man.y), part, 5, status, "ak47", None, "aimed")
        feed.notice(replace(view, events=(hit,), soldiers=(man._replace(status=status),)), "blue")
    assert [line[1].partition("in the ")[2] for line in feed.lines] == ["chest and is down", "neck", "head and killed"]
