from dataclasses import replace

from defilade.content.setups import load_setup
from defilade.sim.interface.events import Reported, Wounded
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


def report(news, text):
    return Reported(0, "blue", news, text, (0, 0), man=0)


def test_a_death_outlasts_twenty_sightings():
    feed, view = Feed(), Simulation.start(load_setup("hamlet", base()), 1).view("blue")
    feed.notice(replace(view, events=(report("died", "Hall has died"),)), "blue")
    for number in range(20):
        feed.notice(replace(view, tick=8 * number, events=(report("contact", f"Sighting {number}"),)), "blue")
    assert [line.text for line in feed.lines] == ["Hall has died", *(f"Sighting {n}" for n in range(16, 20))]


def test_calls_stay_out_of_the_feed():
    feed, view = Feed(), Simulation.start(load_setup("hamlet", base()), 1).view("blue")
    feed.notice(replace(view, events=(report("call", "Moving!"), report("jam", "Hall's rifle jams"))), "blue")
    assert [line.text for line in feed.lines] == ["Hall's rifle jams"]
