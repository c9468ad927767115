"""`play`, `sim` and `replay`."""

import secrets
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import typer

from defilade import stopping
from defilade.ai.levels import default_level
from defilade.battle import Commanders, Match
from defilade.campaign import storage
from defilade.cli import options
from defilade.cli.options import Words
from defilade.cli.output import clock, deliver, note, say, say_json, say_table
from defilade.cli.replay_size import ReplaySize
from defilade.content.catalogue import Setup
from defilade.content.forewarning import about_settings
from defilade.errors import DefiladeError
from defilade.lab.results import run_of
from defilade.lab.scripts import check_scripts
from defilade.records.archive import Archive, is_archive, release
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.records.writing import check_writable
from defilade.rules.definition import SIDES, Side


@dataclass(frozen=True, slots=True)
class Wanted:
    """The battle that the command line asks for."""

    battle: str
    seed: int | None
    ai: dict[Side, str]
    soldiers: int | None
    mods: Words
    settings: Words


def play(wanted: Wanted, side: Side | None) -> None:
    """Mistakes in the files are found before a window opens."""
    if storage.is_campaign(wanted.battle):
        _play_campaign(wanted, side)
        return
    if side in wanted.ai or len(wanted.ai) == len(SIDES):
        raise DefiladeError("--ai: that leaves you no side to command. Give it only for the other side.")
    settings = options.read_settings(wanted.settings)
    if wanted.ai:
        side = next(other for other in SIDES if other not in wanted.ai)
    if is_archive(wanted.battle):
        _check_save(wanted)
        make_match, battle = partial(_resume_as, wanted, side), None
    else:
        setup = _read_setup(wanted)
        battle = wanted.battle
        seed = secrets.randbelow(1_000_000) if wanted.seed is None else wanted.seed
        make_match = partial(Match.start, setup, seed, {**wanted.ai, side or "blue": None}, record=True)
    from defilade.ui import launch

    launch.play(make_match, source=launch.Source(tuple(wanted.mods or ()), settings, battle))


def sim(wanted: Wanted, until: int | None, save: str | None, record: str | None, as_json: bool) -> None:
    for path in (save, record):
        if path is not None:
            check_writable(path)
    if save and record and Path(save).resolve() == Path(record).resolve():
        raise DefiladeError(f"--save and --record both name {save}. Give each a file of its own.")
    if is_archive(wanted.battle):
        _check_save(wanted)
        match = _resume(wanted, wanted.ai, record is not None)
        _seat(match, None)
    else:
        setup = _read_setup(wanted)
        match = Match.start(setup, wanted.seed or 0, wanted.ai, soldiers=wanted.soldiers, record=record is not None)
    size = ReplaySize(match, until) if record else None
    with stopping.deferred() as stop:
        while not (match.result or stop.number) and (until is None or match.tick < until):
            match.step()
            if size:
                size.ticked()
        files = [partial(write, path) for write, path in ((match.save, save), (match.save_replay, record)) if path]
        deliver(*files, partial(_report, match, as_json))
    raise typer.Exit(stop.exit_code)


def watch(path: str) -> None:
    Archive(path, "replay")
    from defilade.ui import launch

    launch.watch(Path(path))


def verify(path: str) -> None:
    replay = Replay.open(path)
    if difference := first_difference(replay):
        recorded = replay.archive.header.get("release")
        cause = (
            "The file has been altered, or the game's code has."
            if replay.is_native
            else f"It comes from release {recorded}, and this is {release()}: it still plays, but verifies only there."
        )
        raise DefiladeError(f"{path}: the first difference is at tick {difference.tick}, in {difference.what}. {cause}")
    say(f"{path}: ticks {replay.first_tick} to {replay.last_tick} all match.")


def _play_campaign(wanted: Wanted, side: Side | None) -> None:
    file = storage.CampaignFile.open(wanted.battle)
    changed = {
        "--side": side not in (None, file.tour.side), "--seed": wanted.seed not in (None, file.tour.seed),
        "--ai": wanted.ai, "--set": wanted.settings,
    }  # fmt: skip
    if option := next((name for name, given in changed.items() if given), None):
        raise DefiladeError(f"{option}: that cannot change in a campaign once it has begun. Leave out {option}.")
    note(file.warning and f"warning: {file.warning}")
    if wanted.mods:
        note("warning: a campaign holds its own rules and maps, so --mod is not used.")
    from defilade.ui import launch

    launch.play_campaign(file)


def _read_setup(wanted: Wanted) -> Setup:
    setup = options.read_setup(wanted.battle, wanted.mods, wanted.settings)
    check_scripts(setup, wanted.battle, wanted.mods or (), options.read_settings(wanted.settings))
    return setup


def _check_save(wanted: Wanted) -> None:
    """The options that started a battle may be given again to resume it, but cannot change what is past."""
    header = Archive(wanted.battle, "save").header
    for name, value in (("seed", wanted.seed), ("soldiers", wanted.soldiers)):
        if value not in (None, header.get(name)):
            raise DefiladeError(
                f"--{name}: {wanted.battle} was started with {header.get(name)}, and a save cannot change that. "
                f"Leave out --{name}, or start a new battle."
            )
    if wanted.mods:
        note("warning: a save holds its own rules and map, so --mod is not used. Change its rules with --set.")


def _resume(wanted: Wanted, ai: Commanders, record: bool) -> Match:
    settings = options.read_settings(wanted.settings)
    match = Match.load(wanted.battle, record, ai=ai, settings=settings)
    for warning in about_settings(match.setup, settings):
        note(f"warning: {warning}")
    return match


def _resume_as(wanted: Wanted, side: Side | None) -> Match:
    match = _resume(wanted, {**wanted.ai, side: None} if side else {}, record=True)
    _seat(match, side or match.player or "blue")
    return match


def _seat(match: Match, player: Side | None) -> None:
    """Any other side that a player commanded gets the default AI."""
    for side in SIDES:
        if side == player:
            match.hand_over(side, None)
        elif match.ai[side] is None:
            match.hand_over(side, default_level(match.setup, side))


def _report(match: Match, as_json: bool) -> None:
    run, result = run_of(match), match.result
    if as_json:
        figures = {key: getattr(run, key) for key in ("finished", "winner", "ticks", "hash", "soldier_ticks", "seed")}
        figures["grade"] = (result.grade or None) if result else None
        say_json(figures | {"sides": {side: tally._asdict() for side, tally in run.sides.items()}})
        return
    time = f"{clock(run.ticks * match.setup.content.rules.time.tick)} (tick {run.ticks})"
    say(f"{match.setup.scenario.name}, seed {run.seed}")
    if result:
        say(f"{f'{result.winner.title()} wins' if result.winner else 'A draw'} at {time}. {result.reason}.")
        scores = " to ".join(map(str, sorted((men.score for men in run.sides.values()), reverse=True)))
        say(f"A {result.grade} victory, by {scores}.\n" if result.grade else "")
    else:
        say(f"Stopped at {time}, with the battle undecided.\n")
    say_table(
        ("Side", "Commander", "Soldiers", "Casualties", "Killed", "Surrendered", "Rounds fired"),
        [
            (side, match.ai[side], men.soldiers, men.casualties, men.killed, men.surrendered, men.rounds_fired)
            for side, men in run.sides.items()
        ],
        words=2,
    )
    say(f"\nHash {run.hash}")
