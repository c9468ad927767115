import shutil

from content.samples import facts, zipped
from defilade import folders
from defilade.battle import Match
from defilade.content.checking import check
from defilade.content.loading import load_content
from defilade.content.setups import load_setup


def test_the_example_mod_has_no_warning_and_only_adds():
    report, base, modern = check("modern"), load_content().model_dump(), load_content(["modern"]).model_dump()
    assert report.errors + report.warnings == ()
    assert {kind: {name: modern[kind][name] for name in table} for kind, table in base.items()} == base


def test_a_zipped_copy_has_the_same_map_with_its_own_art(tmp_path):
    copy = zipped(shutil.copytree(folders.assets() / "modern", tmp_path / "copy"))
    ours, theirs = (load_setup("checkpoint", load_content([mod])).map for mod in ("modern", copy))
    assert facts(ours) == facts(theirs)
    assert ours.art
    assert {"orchard", "container"} <= set(ours.legend)


def test_the_checkpoint_is_fought_to_a_finish_with_both_sides_firing():
    match = Match.start(load_setup("checkpoint", load_content(["modern"])), 1)
    while not match.result:
        match.step()
    assert match.tally("blue").rounds_fired and match.tally("red").rounds_fired
