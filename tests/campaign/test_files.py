"""`defilade campaign`, and the file that it keeps."""

import errno
import json
import os
import shutil
import signal
from pathlib import Path
from random import Random

import pytest

from defilade import DefiladeError, drafts
from defilade.battle import Match
from defilade.campaign import fighting, planning, reports, stages
from defilade.campaign.storage import CampaignFile, Overtaken, backup_of, is_campaign
from defilade.records.archive import FORMAT, Archive
from stored import lost
from tours import begin, play_any_stage, write_linked_mod

MAN = {"id", "name", "rank", "status", "joined", "battles", "level", "hit_points", "stamina"}


@pytest.fixture
def new(command, tmp_path):
    mod = write_linked_mod(tmp_path / "mod")

    def start(name, *more):
        assert command("campaign", "new", name, "--mod", mod, "--seed", 4, *more).code == 0
        return name

    return start


def test_the_commands_and_their_json(command, new):
    first = command("campaign", "show", new("a"), "--json").json
    assert (first["stage"], first["stages"], first["finished"], first["battles"]) == (0, 3, False, [])
    assert len(first["men"]) == 11 and all(man.keys() >= MAN and man["joined"] == 0 for man in first["men"])
    shutil.rmtree("mod")
    one = command("campaign", "auto", "a", "--stages", 1, "--json").json
    assert (one["stage"], [it["stage"] for it in one["battles"]]) == (1, [1]) and one["hash"] != first["hash"]
    assert command("campaign", "show", "a", "--json").json == one
    last = command("campaign", "auto", "a", "--stages", 99, "--ai", "veteran", "--json").json
    assert last["finished"] and command("campaign", "auto", "a", "--json").json == last
    assert {man["status"] for man in last["men"]} <= {"ready", "resting", "wounded", "missing", "home", "dead"}
    assert last["ending"] in command("campaign", "show", "a").out


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("new a", "a file of that name already"), ("new b --campaign provinse", 'Did you mean "province"?'),
        ("new b --side green", "blue or red"), ("new mod", "it is a folder"), ("auto a --ai ace", "expected one of"),
        ("show b", "no such file"), ("show mod/mod.toml", "not a Defilade campaign"),
    ],
)  # fmt: skip
def test_bad_input_is_explained_and_changes_nothing(command, new, words, expected):
    before = Path(new("a")).read_bytes()
    outcome = command("campaign", *words.split())
    assert (outcome.code, expected in outcome.err) == (1, True), outcome.err
    assert Path("a").read_bytes() == before and not Path("b").exists()


def test_one_seed_gives_one_tour_however_often_it_is_stopped(command, new, monkeypatch):
    whole, step, stops = command("campaign", "auto", new("whole"), "--json").json, Match.step, 0

    def interrupted(match):
        events = step(match)
        if match.tick % 50 == 0:
            signal.raise_signal(signal.SIGTERM)
        return events

    monkeypatch.setattr(Match, "step", interrupted)
    new("broken")
    while (outcome := command("campaign", "auto", "broken", "--json")).code:
        stops += 1
        assert outcome.code == 128 + signal.SIGTERM and CampaignFile.open("broken").battles
    assert stops >= 3 and outcome.json == whole


def test_a_kill_at_any_write_costs_nothing(command, new, monkeypatch):
    """Each run dies in its fourth write, before or after the new file has taken the name."""
    whole, replace, writes = command("campaign", "auto", new("whole"), "--json").json, Path.replace, []
    new("killed")

    def dying(draft, target):
        writes.append(target)
        if len(writes) % 4 == 0 and len(writes) % 8:
            raise KeyboardInterrupt
        replace(draft, target)
        if len(writes) % 4 == 0 or len(writes) % 7 == 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", dying)
    while (outcome := command("campaign", "auto", "killed", "--json")).code:
        assert not CampaignFile.open("killed").warning
    assert len(writes) > 12 and outcome.json == whole


def test_a_full_disk_leaves_the_last_state(command, new, monkeypatch):
    before = command("campaign", "auto", new("a"), "--stages", 1, "--json").json

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(drafts.os, "fsync", full)
        outcome = command("campaign", "auto", "a")
    assert (outcome.code, "No space left" in outcome.err) == (1, True)
    assert command("campaign", "show", "a", "--json").json == before
    assert sorted(path.name for path in Path().iterdir()) == ["a", "a.bak", "mod"]


def test_a_second_copy_of_the_game_overwrites_nothing(tmp_path):
    first = CampaignFile.create(tmp_path / "a.campaign", begin())
    second = CampaignFile.open(first.path)
    play_any_stage(first.tour, Random(0))
    first.write()
    planning.send(second.tour, 0, None)
    with pytest.raises(Overtaken, match="another copy"):
        second.write()
    assert second.write_or_fork() and second.path.name == "a (2).campaign" and not second.write_or_fork()
    assert [CampaignFile.open(it.path).tour.hash() for it in (first, second)] == [first.tour.hash(), second.tour.hash()]


def test_a_battles_save_does_not_outlast_its_stage(tmp_path):
    file = CampaignFile.create(tmp_path / "a.campaign", begin())
    file.battles[0] = b"of the first stage"
    stages.set_out(play_any_stage(file.tour, Random(0)))
    file.write()
    assert file.battles == CampaignFile.open(file.path).battles == {}


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_file_gives_a_message_and_the_last_good_state(tmp_path, seed):
    file, dice = CampaignFile.create(tmp_path / "tour", begin()), Random(seed)
    play_any_stage(file.tour, dice)
    file.write()
    data = file.path.read_bytes()
    at = dice.randrange(len(data))
    damaged = [b"", data[:at], data[:at] + bytes([data[at] ^ 255]) + data[at + 1 :], bytes(len(data))][seed % 4]
    file.path.write_bytes(damaged)
    opened = CampaignFile.open(file.path)
    assert opened.tour.hash() == file.tour.hash() and is_campaign(file.path)
    assert "is damaged" in opened.warning and "1 of its 8 stages" in opened.warning
    opened.write()
    assert not CampaignFile.open(file.path).warning and (tmp_path / "tour.damaged").read_bytes() == damaged
    file.path.write_bytes(damaged)
    backup_of(file.path).unlink()
    with pytest.raises(DefiladeError, match="damaged"):
        CampaignFile.open(file.path)


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_campaign_of_every_format_opens_whole_and_goes_on(number):
    path = Path(__file__).parent / "fixtures" / f"format-{number}.campaign"
    file, archive = CampaignFile.open(path), Archive(path, "campaign")
    tour, shown = file.tour, json.loads(path.with_suffix(".json").read_text())
    assert lost(archive.json("tour.json"), tour.model_dump(mode="json")) == []
    assert lost(archive.json("content.json"), tour.content.model_dump(mode="json")) == []
    assert lost(shown, reports.summary(tour)) == []
    ((offer, save),) = file.battles.items()
    match = fighting.resume(tour, offer, "regular", save)
    assert match.tick == 200 and stages.pending(tour) == [offer]
    fighting.fight(match)
    tour.offers[offer].outcome = fighting.outcome_of(tour, offer, match)
    stages.close(tour)
    assert tour.stage == shown["stage"] + 1 and tour.offers
