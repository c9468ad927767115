"""Commands that are stopped, given odd paths, or cannot write."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from defilade import DefiladeError, folders, stopping
from defilade.battle import Match
from defilade.lab.quoting import command_line
from defilade.records import archive
from defilade.records.replay import Replay
from defilade.records.writing import check_writable

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals and a limit on the size of files")

# The lab, which says when its second battle has ended, and then waits for a line.
LAB = """
import os, sys
from defilade.cli import batches, main

def fight_all(*arguments, original=batches.fight_all, **options):
    for count, battle in enumerate(battles := original(*arguments, **options), 1):
        try:
            yield battle
            if count == 2:
                os.write(int(os.environ["READY"]), b"!")
                sys.stdin.readline()
        except BaseException:
            battles.close()
            raise

batches.fight_all = fight_all
main()
"""


def at_tick(monkeypatch, tick, act):
    step = Match.step

    def stepping(match):
        if match.tick == tick:
            act()
        return step(match)

    monkeypatch.setattr(Match, "step", stepping)


@contextmanager
def files_of_at_most(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture(autouse=True)
def heeded_signals():
    """However the tests were started, and so that a signal that is missed fails only its own test."""
    before = {number: signal.signal(number, lambda *_: None) for number in stopping.SIGNALS}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.mark.parametrize("number", stopping.SIGNALS)
def test_a_sim_that_is_stopped_writes_all_that_it_has(command, brawl_file, monkeypatch, number):
    at_tick(monkeypatch, 6, lambda: signal.raise_signal(number))
    done = command("sim", brawl_file, "--save", "a.save", "--record", "a.replay", "--json")
    assert (done.code, done.json["ticks"], Replay.open("a.replay").last_tick) == (128 + number, 7, 7)
    assert Match.load("a.save").hash() == done.json["hash"]


def test_an_ignored_signal_stays_ignored_and_only_a_second_ctrl_c_interrupts():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with stopping.deferred() as stop:
        signal.raise_signal(signal.SIGTERM)
        signal.raise_signal(signal.SIGINT)
        assert stop.exit_code == 130
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize(("event", "code"), [(0, 0), (2, 143), (6, 143)], ids=["Ctrl-C", "closed", "shutdown"])
def test_the_end_of_a_windows_console_is_a_request_to_stop(event, code):
    (finished := threading.Event()).set()
    with stopping.deferred() as stop:
        assert stopping._console_event(event, finished) == bool(code)
    assert stop.exit_code == code


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_lab_that_is_stopped_with_its_workers_keeps_its_finished_battles(brawl_file, tmp_path, name):
    (ready, told), (screen, terminal), number = os.pipe(), os.openpty(), getattr(signal, name)
    line = [sys.executable, "-c", LAB, "lab", brawl_file, "--runs", "99", "--jobs", "2", "--csv", tmp_path / "a.csv"]
    with subprocess.Popen(
        line, stdin=-1, stdout=-1, stderr=terminal, env=os.environ | {"READY": str(told), "TERM": "xterm"},
        pass_fds=[told], start_new_session=True,
    ) as lab:  # fmt: skip
        try:
            os.close(told), os.close(terminal)
            assert os.read(ready, 1)
            os.close(ready), os.close(screen)  # so nothing more can be written to the terminal
            os.killpg(lab.pid, number)
            assert lab.wait(120) == 128 + number and b"Median time" in lab.stdout.read()
        finally:
            lab.kill()
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 3


def test_a_replay_past_the_limit_is_warned_of_early_and_costs_nothing_else(command, brawl_file, monkeypatch, capsys):
    line = ("sim", brawl_file, "--until-tick", 60, "--record", "a.replay", "--save", "a.save", "--json")
    assert "warning: at this rate" not in command(*line).err
    size = sum(archive.unpacked_sizes(archive.Archive("a.replay", "replay").members))
    monkeypatch.setattr(archive, "MOST_UNPACKED", size - 1)
    Path("a.save").unlink()
    done = command(*line)
    assert (done.code, done.json["ticks"], Match.load("a.save").tick) == (1, 60, 60) and "a.replay: " in done.err
    monkeypatch.setattr("defilade.cli.replay_size.MOST_UNPACKED", size // 4)
    early = []
    at_tick(monkeypatch, 10, lambda: early.append(capsys.readouterr().err))
    command(*line)
    assert "--until-tick" in early[0]


def test_every_output_that_fails_is_named_and_the_result_is_still_printed(command, brawl_file, monkeypatch):
    at_tick(monkeypatch, 1, Path("gone").touch)
    for line in (
        ("sim", "--until-tick", 3, "--save", "gone/a", "--record"),
        ("lab", "--runs", 1, "--csv", "gone/a", "--report"),
    ):
        done = command(*line, "gone/b", brawl_file, "--json")
        assert done.code == 1 and done.json and "gone/a: " in done.err and "gone/b: " in done.err
        Path("gone").unlink()


WRITERS = {
    "sim hamlet --until-tick 0 --save=": "a.save",
    "sim hamlet --until-tick 0 --record=": "a.replay",
    "lab {brawl} --runs 1 --csv=": "a.csv",
    "lab {brawl} --runs 1 --report=": "a.html",
    "odds --weapon m16 --skill expert --plot=": "a.svg",
    "render {brawl} --output=": "a.png",
    "new map --blank ": "a.tmx",
}


def given(line, path, brawl_file):
    *words, last = line.split(" ")
    return [*(word.format(brawl=brawl_file) for word in words), last + path]


@pytest.mark.parametrize("line", WRITERS)
def test_a_file_to_write_may_be_under_the_home_folder_but_not_empty_or_a_folder(command, brawl_file, monkeypatch, line):
    for path in ("", " ", f"{WRITERS[line]}/"):
        done = command(*given(line, path, brawl_file))
        assert (done.code, done.out, list(Path().iterdir())) == (1, "", []) and "expected" in done.err
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(Path("home").resolve()))
    assert command(*given(line, f"~/{WRITERS[line]}", brawl_file)).code == 0
    assert Path("home", WRITERS[line]).is_file() and not Path("~").exists()


@pytest.mark.parametrize("line", ["sim ", "replay ", "check ", "list --mod=", "new mod "])
def test_no_other_path_may_be_empty(command, line):
    done = command(*given(line, "", None))
    assert done.code == 1 and "found none" in done.err


def test_mods_and_saves_are_found_under_the_home_folder(command, brawl, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(Path("home").resolve()))
    assert command("new", "mod", "~/mine").code == 0 and "fal" in command("list", "weapons", "--mod=~/mine").out
    Match.start(brawl).save("~/a.save")
    assert Match.load("~/a.save").tick == 0 and [path.name for path in Path().iterdir()] == ["home"]
    assert folders.expanded("~a.save") == "~a.save"


def test_an_unwritable_folder_is_tried_once_on_windows_too(tmp_path, monkeypatch):
    """There `tempfile` takes a refusal for a name in use."""
    tries = []

    def refuse(*arguments):
        tries.append(arguments)
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(DefiladeError, match="Permission denied"):
        patch.setattr(os, "open", refuse)
        check_writable(tmp_path / "a.save")
    assert len(tries) == 1 and Path(tries[0][0]).suffix == ".part"


@posix
@pytest.mark.parametrize("line", ["new map made/a.tmx --blank", "new mod made"])
@pytest.mark.parametrize("short_of", ["terrain.tsx", "terrain.png"])
def test_new_can_be_tried_again_after_a_full_disk(command, line, short_of):
    image = folders.base_mod() / "terrain.png"
    with files_of_at_most(image.with_name(short_of).stat().st_size - 1):
        failed = command(*line.split())
    assert failed.code == 1 and "Make room" in failed.err and not Path("made/terrain.png").exists()
    assert command(*line.split()).code == 0 and Path("made/terrain.png").read_bytes() == image.read_bytes()


def test_new_map_mends_a_cut_off_tileset_but_keeps_a_repainted_one(command):
    whole = (folders.base_mod() / "terrain.png").read_bytes()
    command("new", "map", "a.tmx", "--blank")
    for name, left, expected in (("b.tmx", whole[:999], whole), ("c.tmx", b"mine", b"mine")):
        Path("terrain.png").write_bytes(left)
        command("new", "map", name, "--blank")
        assert Path("terrain.png").read_bytes() == expected


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("weapons.m16.magazine=20", "weapons.m16.magazine=20"),
        ("C:\\My mods\\", '"C:\\My mods\\\\"'),
        ("R&D", '"R&D"'),
        ('name="A & B"', '"name=""A & B"""'),
        ("%TEMP% x", '^%TEMP^%" x"'),
        ("", '""'),
    ],
)
def test_commands_are_quoted_for_cmd_on_windows(word, typed):
    assert command_line(["defilade", word], "win32") == f"defilade {typed}"
