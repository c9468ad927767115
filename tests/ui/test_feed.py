from dataclasses import replace

from defilade.content.setups import load_setup
from defilade.sim.interface.events import Reported, Wounded
from defilade.sim.simulation import Simulation
from defilade.ui.hud.feed import Feed
from field import base


def test_a_man_who_is_hit_again_goes_down_only_once_and_his_death_replaces_it():
    feed, view = Feed(), Simulation.start(load_setup("hamlet", base()), 1).view("blue")
    man, shown = view.soldiers[0], []
    feed.notice(view, "blue")
    for part, status in (("chest", "down"), ("neck", "down"), ("head", "dead")):
        hit = Wounded(0, "blue", man.id, (man.x, man.y), part, 5, status, "ak47", None, "aimed")
        feed.notice(replace(view, events=(hit,), soldiers=(man._replace(status=status),)), "blue")
        shown.append([line.text.partition("in the ")[2] for line in feed.lines])
    assert shown[1:] == [["chest and is down", "neck"], ["neck", "head and killed"]]


def report(news, text, man=0):
    return Reported(0, "blue", news, text, (0, 0), man)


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


def test_a_feed_full_of_deaths_still_gives_the_latest_news():
    feed, view = Feed(), Simulation.start(load_setup("hamlet", base()), 1).view("blue")
    deaths = [report("died", f"Man {number} has died", number) for number in range(5)]
    feed.notice(replace(view, events=(*deaths, report("contact", "First"), report("contact", "Second"))), "blue")
    assert [line.text for line in feed.lines] == [*(death.text for death in deaths), "Second"]
