"""Every way to win a battle, in words. They follow `sim/endings/judging.py`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from defilade.content.battlemap import Objective
from defilade.content.catalogue import Setup
from defilade.content.scenario import LEAVING
from defilade.phrases import listed
from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.ui.draw import words

OTHERWISE = "A ceasefire is judged as if time had run out. If neither side has won, or both have, the score decides."


class Party(NamedTuple):
    """What a side is called. The subject takes a plural verb."""

    subject: str
    possessive: str


def ways_to_win(setup: Setup, side: Side, reader: Side | None) -> list[str]:
    """As sentences for whoever leads `reader`. One side's ways to win are the other's ways to lose."""
    we, they = (_party(setup, each, reader) for each in (side, enemy_of(side)))
    ways = [*_by_goal(setup, side, we), *_by_denial(setup, side, we, they), *_by_time(setup, side, we, they)]
    return [words.sentence(way) for way in ways]


def _party(setup: Setup, side: Side, reader: Side | None) -> Party:
    if reader is None:
        return Party(f"the {words.side(setup, side)} troops", f"the {words.side(setup, side)}")
    return Party("you", "your") if side == reader else Party("they", "their")


def _named(places: Sequence[Objective]) -> str:
    return listed([re.sub("^The ", "the ", place.name or "The objective") for place in places])


def _ground_counts(setup: Setup) -> bool:
    return all(setup.scenario.force(side).goal != "rescue" for side in SIDES)


def _by_goal(setup: Setup, side: Side, we: Party) -> Iterator[str]:
    force, winning, places = setup.scenario.force(side), setup.content.rules.winning, setup.map.layout.objectives
    out = f"get {force.share:.0%} of {we.possessive} men"
    wanted = [place for place in places if place.side != side]
    if force.goal == "take" and wanted and _ground_counts(setup):
        yield f"{we.subject} hold {_named(wanted)} for at least {winning.hold:g} s, and no counter-attack is coming"
    elif force.goal == "exit":
        yield f"{we.subject} {out} to the exit"
    elif force.goal == "patrol":
        yield f"{we.subject} visit {_named(places)}, then {out} out, by the exit or by withdrawing"
    elif force.goal == "raid":
        held = f"keep {_named(places)} clear for {winning.raid:g} s"
        yield f"{we.subject} {held}, then {out} out, by the exit or by withdrawing"
    elif force.goal == "rescue":
        yield f"{we.subject} find {we.possessive} stranded men, and get them all to the exit"


def _by_denial(setup: Setup, side: Side, we: Party, they: Party) -> Iterator[str]:
    theirs, losses = setup.scenario.force(enemy_of(side)), setup.losses(enemy_of(side))
    alive = setup.scenario.force(side).goal == "capture"
    if theirs.goal == "rescue":
        seconds = setup.content.rules.winning.capture
        taken = f"{we.subject} corner one of {they.possessive} stranded men for {seconds:g} s, and so take him"
        yield f"{taken}. If he dies, the score decides" if alive else f"{taken}, or he dies"
    elif theirs.goal in LEAVING:
        yield f"{they.subject} have too few men left to get {theirs.share:.0%} out"
    unfinished = " with the job undone" * (theirs.goal in LEAVING)
    if losses >= 1:
        yield f"{they.subject} withdraw{unfinished}, or lose every man"
    else:
        spent = f"lose the will to go on, or have {losses:.0%} of {they.possessive} men out of the fight"
        yield f"{they.subject} withdraw{unfinished}, {spent}"


def _by_time(setup: Setup, side: Side, we: Party, they: Party) -> Iterator[str]:
    scenario, places, late = setup.scenario, setup.map.layout.objectives, f"the {setup.minutes:g} minutes run out"
    own, theirs = (scenario.force(each).goal for each in (side, enemy_of(side)))
    ours, others = ([place for place in places if place.side == each] for each in (side, enemy_of(side)))
    if own in LEAVING:
        return
    if own == "hold":
        yield f"{late} while {we.subject} hold {_named(ours)}" if ours else late
    elif own == "survive" or theirs in LEAVING:
        yield late
    elif theirs == "hold" and others:
        yield f"{late} after {they.subject} have lost {'any of ' * (len(others) > 1)}{_named(others)}"
    elif theirs in ("hold", "survive"):
        return
    elif scenario.defender == side:
        yield late
    elif scenario.defender is None:
        yield f"{late} while {we.subject} hold more objectives than {they.subject} do"
