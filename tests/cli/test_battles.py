import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from brawl import alter, fight
from defilade.battle import Match

FIXTURES = Path(__file__).parents[1] / "records" / "fixtures"


def test_sim_prints_one_object_with_the_promised_keys(command, brawl, brawl_file):
    done, match = command("sim", brawl_file, "--seed", 4, "--json"), fight(Match.start(brawl, 4))
    expected = {"finished": True, "winner": match.result.winner, "ticks": match.tick, "hash": match.hash()}
    assert done.code == 0 and done.json.items() >= (expected | {"soldier_ticks": match.soldier_ticks}).items()
    assert done.json["sides"]["red"].keys() >= {"soldiers", "casualties", "rounds_fired"}
    assert match.hash() in command("sim", brawl_file, "--seed", 4).out


def test_soldiers_sets_the_total_of_both_sides(command):
    figures = command("sim", "hamlet", "--soldiers", 31, "--until-tick", 2, "--json").json
    assert sum(side["soldiers"] for side in figures["sides"].values()) == 31
    assert [figures[key] for key in ("finished", "winner", "ticks", "soldier_ticks")] == [False, None, 2, 62]


def test_a_resumed_save_of_any_name_ends_as_if_it_had_never_stopped(command, brawl_file):
    start = ("sim", brawl_file, "--ai", "Blue=Rush", "--seed", 2)
    command(*start, "--until-tick", 15, "--save", "deep/half.dat", "--record", "a.replay")
    assert command("sim", "deep/half.dat", "--until-tick", 20, "--json").json["ticks"] == 20
    assert command("sim", "deep/half.dat", "--record", "a.replay", "--json").json == command(*start, "--json").json
    verified = command("replay", "a.replay", "--verify")
    assert verified.code == 0 and "ticks 0 to" in verified.out
    assert "started with 2" in command("sim", "deep/half.dat", "--seed", 3).err


def test_sim_gives_a_players_side_the_default_ai(command, brawl):
    Match.start(brawl, 1, {"blue": None}).save("mine.save")
    assert command("sim", "mine.save", "--json").json["hash"] == fight(Match.start(brawl, 1)).hash()


def test_a_setting_changes_the_rules_of_a_resumed_save(command, brawl_file):
    command("sim", brawl_file, "--until-tick", 5, "--save", "a.save")
    command("sim", "a.save", "--set", "rules.modules.will=false", "--until-tick", 6, "--save", "b.save")
    assert [Match.load(name).setup.content.rules.on.will for name in ("a.save", "b.save")] == [True, False]


def test_verify_exits_1_and_names_the_tick(command, brawl_file):
    command("sim", brawl_file, "--until-tick", 20, "--record", "a.replay")
    alter("a.replay", "reels/0000/hashes.json", lambda hashes: hashes.update({"17": "0"}))
    done = command("replay", "a.replay", "--verify")
    assert done.code == 1 and "tick 17" in done.err


HARM = {
    "empty": lambda data: b"",
    "half": lambda data: data[: len(data) // 2],
    "last byte": lambda data: data[:-1],
    "one bit": lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
    "zeros": lambda data: bytes(len(data)),
    "line ends": lambda data: data.replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("harm", HARM)
@pytest.mark.parametrize("line", ["sim a.save", "play a.save", "replay a.replay", "replay a.replay --verify"])
def test_a_damaged_save_or_replay_is_named_before_any_window_opens(command, line, harm):
    path = Path(line.split()[1])
    path.write_bytes(HARM[harm]((FIXTURES / f"format-1{path.suffix}").read_bytes()))
    done = command(*line.split())
    assert (done.code, done.out) == (1, "")
    assert done.err.startswith(f"{path}: ") and "damaged" in done.err and done.err.count("\n") == 1


def test_a_save_given_for_a_map_is_sent_to_the_right_command(command):
    done = command("lab", FIXTURES / "format-1.save", "--runs", 1)
    assert done.code == 1 and "A save goes to `play` or `sim`" in done.err


def test_play_seats_the_player_in_a_battle_or_a_save(command, brawl_file, monkeypatch):
    played, sources = [], []

    def play(make_match, source):
        played.append(make_match())
        sources.append(source)

    monkeypatch.setattr("defilade.ui.launch.play", play)
    command("play", brawl_file, "--side", "red", "--seed", 9, "--set", "weapons.m16.magazine=9")
    played[0].save("red.save")
    command("sim", brawl_file, "--until-tick", 0, "--save", "nobody.save")
    for arguments in (["red.save"], ["red.save", "--side", "blue"], ["nobody.save"], [brawl_file, "--ai", "blue=hold"]):
        command("play", *arguments)
    assert [[side for side, ai in match.ai.items() if ai is None] for match in played] == [
        ["red"], ["red"], ["blue"], ["blue"], ["red"],
    ]  # fmt: skip
    assert played[0].seed == 9
    assert [(it.battle, it.settings) for it in sources[:2]] == [
        (str(brawl_file), {"weapons.m16.magazine": 9}),
        (None, {}),
    ]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("sim hamlett", 1, '"hamlet"'),
        ("sim hamlet --ai blue", 1, "SIDE=LEVEL"),
        ("sim hamlet --ai green=rush", 1, "blue or red"),
        ("sim hamlet --ai blue=genius", 1, "veteran"),
        ("sim hamlet --set weapons.m16.magazin=3", 1, "magazine"),
        ("sim hamlet --mod nowhere", 1, "no such mod"),
        ("sim hamlet --soldiers 4001", 1, "4,000"),
        ("sim hamlet --save .", 1, "folder"),
        ("sim hamlet --save a --record a", 1, "of its own"),
        ("sim lost.save", 1, "no such file"),
        ("replay lost.replay", 1, "no such file"),
        ("play hamlet --side green", 1, "blue or red"),
        ("play hamlet --side red --ai red=rush", 1, "no side"),
        ("odds --weapon m61 --skill expert --range 9", 1, '"m16"'),
        ("odds --weapon m16 --skill good --range 9", 1, "unskilled"),
        ("odds --weapon m16 --skill expert --range nan", 1, "metres"),
        ("odds --weapon m16 --skill expert --range 9 --scope 0", 1, "naked eye"),
        ("lab hamlet --runs 1 --vary rules.body", 1, "KEY=A,B"),
        ("lab hamlet --runs 1 --vary weapons.m16.magazine=20,many", 1, "many"),
        ("lab hamlet --runs 1 --ai red=genius", 1, "veteran"),
        ("lab hamlet --runs 1 --report .", 1, "folder"),
        ("lab hamlet --runs 1 --report a --csv a", 1, "of its own"),
        ("lab hamlet --runs 1 --scheduler=", 1, "address"),
        ("odds --weapon m16 --skill expert --plot a.gif", 1, ".svg"),
        ("odds --weapon m16,m61 --skill expert --plot a.png", 1, '"m61"'),
        ("odds --weapon m16,m60 --skill expert --range 9", 2, "plot"),
        ("odds --weapon m16 --skill expert", 2, "range"),
        ("render hamlet -o a.gif", 1, ".png"),
        ("new map a.tmx --size 2000x20", 1, "1,024"),
        ("new map a.tmx --size big", 1, "WxH"),
        ("sim", 2, "BATTLE"),
        ("sim hamlet --until-tick -1", 2, "until-tick"),
        ("lab hamlet --runs 0", 2, "runs"),
        ("list guns", 2, "weapons"),
        ("render hamlet -o a.png --overlay heat", 2, "cover"),
    ],
)
def test_bad_input_gets_its_exit_code_and_the_fix(command, tmp_path, arguments, code, words):
    done = command(*arguments.split())
    assert (done.code, done.out, list(tmp_path.iterdir())) == (code, "", [])
    assert words in done.err


@pytest.mark.parametrize(
    ("right", "wrong", "fix"), [('"assault"', '"asault"', '"assault"'), ('"Wave", to', '"Wav", to', '"Wave"')]
)
def test_every_command_names_the_line_of_a_bad_scripted_order(command, brawl_file, tmp_path, right, wrong, fix):
    file = shutil.copytree(brawl_file.parent, tmp_path / "mine") / "brawl.toml"
    file.write_text(text := file.read_text().replace(right, wrong))
    checked = command("check", file, "--json")
    (error,) = checked.json["errors"]
    assert checked.code == 1 and wrong in text.splitlines()[error["line"] - 1] and fix in error["message"]
    for arguments in (["sim"], ["play"], ["lab", "--runs", 1]):
        done = command(*arguments, file)
        assert done.code == 1 and f"brawl.toml:{error['line']}" in done.err and error["message"] in done.err


def test_a_crash_leaves_a_report_in_place_of_a_traceback(command, monkeypatch, tmp_path):
    monkeypatch.setenv("DEFILADE_HOME", str(tmp_path))
    monkeypatch.setattr(Match, "step", lambda match: 1 / 0)
    done = command("sim", "hamlet")
    assert done.code == 70 and "crash.txt" in done.err and "Traceback" not in done.err
    assert "Traceback" in (tmp_path / "cache" / "crash.txt").read_text()


def test_ctrl_c_leaves_quietly(command, monkeypatch):
    def interrupt(match):
        raise KeyboardInterrupt

    monkeypatch.setattr(Match, "step", interrupt)
    done = command("sim", "hamlet")
    assert (done.code, done.err.strip()) == (130, "")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as a failed write")
def test_a_closed_pipe_gets_no_complaint():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "defilade", "list"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_with_no_display_the_game_says_so_and_points_to_sim():
    env = os.environ | {"SDL_VIDEODRIVER": "none-at-all"}
    done = subprocess.run([sys.executable, "-m", "defilade"], env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1 and "no display" in done.stderr and "defilade sim" in done.stderr


def test_sim_gives_the_grade_of_a_finished_battle_only(command, brawl, brawl_file):
    grade = fight(Match.start(brawl, 4)).result.grade
    assert grade and command("sim", brawl_file, "--seed", 4, "--json").json["grade"] == grade
    assert f"A {grade} victory, by " in command("sim", brawl_file, "--seed", 4).out
    assert command("sim", brawl_file, "--until-tick", 2, "--json").json["grade"] is None
