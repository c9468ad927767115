"""`check` on scenarios whose goals cannot be met."""

import pytest

from defilade.content.checking import check


@pytest.mark.parametrize(
    ("goal", "words"), [("exit", "no way out"), ("rescue", "nobody to rescue"), ("capture", "nobody to capture")]
)
def test_a_goal_that_cannot_be_met_is_a_warning(tmp_path, defilade, goal, words):
    defilade("new", "map", str(tmp_path / "bare.tmx"), "--blank")
    force = '{{ faction = "us", goal = "{}", units = [{{ unit = "us-squad" }}] }}'.format
    (file := tmp_path / "it.toml").write_text(
        f'[scenarios.it]\nname = "It"\nmap = "bare.tmx"\nblue = {force(goal)}\nred = {force("survive")}\n'
    )
    report = check(file)
    assert not report.errors
    assert [problem.line for problem in report.warnings if words in problem.message] == [4]
