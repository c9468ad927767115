"""Edits, rewinding and taking command."""

import shutil
from types import SimpleNamespace

import pytest

from brawl import alter, fight
from defilade.battle import Match
from defilade.content.loading import load_content, with_settings
from defilade.errors import DefiladeError
from defilade.lab.export import export_mod
from defilade.records.replay import Replay
from defilade.records.verifying import first_difference
from defilade.sim.interface.edits import ChangeRules, Place, Shift
from defilade.sim.interface.orders import Move

AI = {"blue": "script", "red": "regular"}
EDITS = {
    0: [Place(side="blue", role="us-gunner", at=(20, 40))],
    7: [Shift(man=1, to=(12, 30)), ChangeRules(settings={"weapons.m16.magazine": 3})],
    16: [ChangeRules(settings={"rules.body": "wound-chart"}), Place(side="red", role="us-medic", at=(70, 40))],
    29: [ChangeRules(settings={"weapons.m16.magazine": 5, "terrain.mud.pace": 0.9})],
}
END = 60


def go_on(match, until=END, seen=None):
    """The edits of the tick that it starts on have been made."""
    while match.tick < until and not match.result:
        match.step()
        for edit in EDITS.get(match.tick, ()):
            match.edit(edit)
        if match.tick == 21:
            match.order("blue", Move(men=(5,), to=(4, 4)))
        if seen is not None:
            seen[match.tick] = state(match)
    return match


def state(match):
    return match.hash(), match.changes, match.setup.content, [bot.memory() for bot in match.bots.values()]


@pytest.fixture(scope="module")
def edited(brawl, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("defilade.records.recorder.REEL", 16)
        match = Match.start(brawl, 1, AI, record=True)
        journal = match.journal()
        match.edit(*EDITS[0])
        seen = {0: state(match)}
        go_on(match, seen=seen).save_replay(path := tmp_path_factory.mktemp("edits") / "a.replay")
    return SimpleNamespace(match=match, seen=seen, path=path, journal=journal)


def test_an_edited_battle_verifies_and_its_views_carry_the_rules_and_men_of_their_tick(edited):
    for replay in (Replay.open(edited.path), edited.match.replay()):
        assert first_difference(replay) is None
        rules = [replay.view(tick, "red").setup.content for tick in (7, 8, 29, 30)]
        first = replay.setup.content.weapons["m16"].magazine
        assert [content.weapons["m16"].magazine for content in rules] == [first, 3, 3, 5]
        men = [len(replay.view(tick, None).soldiers) for tick in (0, 1, 16, 17)]
        assert [count - men[0] for count in men] == [0, 1, 1, 2]
        assert replay.view(29, None).ground.pace(35, 5) != replay.view(30, None).ground.pace(35, 5)


def test_verifying_names_the_tick_of_an_altered_change(edited, tmp_path):
    path = shutil.copyfile(edited.path, tmp_path / "a.replay")
    alter(path, "reels/0000/commands.json", lambda it: it[-1]["edit"]["settings"].update({"weapons.m60.magazine": 9}))
    assert first_difference(Replay.open(path)).tick == 7


@pytest.mark.parametrize("tick", [0, 7, 12, 21, 41])
def test_a_rewound_battle_is_as_it_was_and_comes_to_the_same_end(edited, tick):
    match = edited.match.rewound(tick)
    assert (match.tick, match.replay().last_tick, match.ai, state(match)) == (tick, tick, AI, edited.seen[tick])
    assert go_on(match).hash() == edited.match.hash()
    assert match.replay().marks == edited.match.replay().marks


def test_a_battle_can_be_taken_up_only_to_look(edited):
    match = Match.from_replay(Replay.open(edited.path), 41, record=False)
    assert state(match) == edited.seen[41]
    with pytest.raises(DefiladeError, match="not being recorded"):
        match.replay()


def test_taking_command_plays_on_to_a_replay_that_verifies_and_rewinds(edited):
    match = Match.from_replay(Replay.open(edited.path), 12, {"blue": None})
    assert (match.hash(), match.ai) == (edited.seen[12][0], {"blue": None, "red": "regular"})
    match.edit(ChangeRules(settings={"rules.modules.suppression": False}))
    replay = fight(match, 24).replay()
    assert first_difference(replay) is None
    assert [mark.tick for mark in replay.marks if mark.kind == "rules"] == [7, 12]
    assert (match.rewound(10).hash(), match.rewound(10).player) == (edited.seen[10][0], "blue")


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("header.json", lambda it: it.update(release="0.0.1")),
        ("reels/0001/hashes.json", lambda it: it.update({"12": ""})),
    ],
)
def test_a_battle_of_another_release_resumes_at_the_snapshot_before(edited, tmp_path, member, change):
    alter(path := shutil.copyfile(edited.path, tmp_path / "a.replay"), member, change)
    match = Match.from_replay(Replay.open(path), 12, {"blue": None})
    assert (match.tick, match.hash()) == (7, edited.seen[7][0])


def test_the_rolls_of_a_replay_are_those_that_were_made_or_are_refused(edited, tmp_path):
    rolls, men = Match.rolls_before(Replay.open(edited.path), END), range(len(edited.match.view(None).soldiers))
    assert any(map(rolls.of, men)) and [*map(rolls.of, men)] == [*map(edited.journal.of, men)]
    path = shutil.copyfile(edited.path, tmp_path / "a.replay")
    alter(path, "reels/0001/hashes.json", lambda hashes: hashes.update({"12": ""}))
    with pytest.raises(DefiladeError, match="rolls cannot be shown"):
        Match.rolls_before(Replay.open(path), 12)


def test_the_marks_are_each_sides_first_contact_and_every_casualty(edited):
    replay = Replay.open(edited.path)
    out = {man.id for man in replay.view(END, None).soldiers if man.status != "fit"}
    assert out and out <= {mark.man for mark in replay.marks if mark.kind == "casualty"}
    assert sorted(mark.side for mark in replay.marks if mark.kind == "contact") == ["blue", "red"]
    assert [mark.tick for mark in replay.marks if mark.kind == "edit"] == [0, 7, 16]


def test_changes_survive_a_save_and_export_as_a_mod_that_loads(edited, tmp_path):
    edited.match.rewound(35).save(tmp_path / "a.save")
    match = Match.load(tmp_path / "a.save", record=True)
    assert match.changes == {"rules.body": "wound-chart", "weapons.m16.magazine": 5, "terrain.mud.pace": 0.9}
    assert go_on(match).hash() == edited.match.hash() and first_difference(match.replay()) is None
    mod = export_mod(tmp_path / "mine", 'My "rules"', match.changes)
    assert load_content([mod]) == load_content(settings=match.changes)
    with pytest.raises(DefiladeError, match="already holds files"):
        export_mod(mod, "again", match.changes)
    with pytest.raises(DefiladeError, match="magazin"):
        export_mod(tmp_path / "bad", "bad", {"weapons.m16.magazin": 1})
    assert not (tmp_path / "bad").exists()


def test_an_exported_mod_leaves_the_heirs_of_a_changed_entry_as_they_were_played(tmp_path):
    (base := tmp_path / "base").mkdir()
    (base / "mod.toml").write_text('name = "fal"\nversion = "1"\nformat = 1\n')
    (base / "guns.toml").write_text('[weapons.fal]\nextends = "m14"\n')
    first, later = {"rules.body": "wound-chart"}, {"weapons.M14.magazine": 7}
    loaded = load_content([base, export_mod(tmp_path / "mine", "mine", later, [base], first)])
    assert loaded == with_settings(load_content([base], first), later)
    assert (loaded.weapons["m14"].magazine, loaded.weapons["fal"].magazine != 7) == (7, True)


@pytest.mark.parametrize(
    "edit",
    [
        Place(side="green", role="us-medic", at=(9, 9)),
        Shift(man=0, to=(float("nan"), 1)),
        Shift(man=999, to=(9, 9)),
        ChangeRules(settings={"weapons.m16.magazine": -1}),
        "halt",
    ],
)
def test_a_refused_edit_leaves_no_trace(brawl, edit):
    match = Match.start(brawl, 1, record=True)
    before = match.hash(), match.changes, match.replay().recording
    with pytest.raises(DefiladeError):
        match.edit(edit)
    assert (match.hash(), match.changes, match.replay().recording) == before
