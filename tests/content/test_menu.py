from defilade.content.loading import load_content
from defilade.content.menu import in_order, is_drill

OWN = ["hamlet", "trail", "firebase", "ridge", "downed-pilot", "ford", "long-shot", "hot-lz"]


def test_a_mods_scenario_follows_the_games_own_unless_it_names_its_place(tmp_path):
    (tmp_path / "mod.toml").write_text('name = "More"\nversion = "1"\nformat = 1\n')
    (tmp_path / "more.toml").write_text(
        '[scenarios.variant]\nextends = "hamlet"\n[scenarios.opener]\nextends = "ford"\nmenu_order = 0\n'
    )
    assert [id_ for id_ in in_order(load_content([tmp_path])) if not is_drill(id_)] == ["opener", *OWN, "variant"]
