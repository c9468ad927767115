"""The screens, with a mod that hides the base game."""

from content.samples import write_mod
from defilade.content.loading import load_content
from defilade.ui.app.source import Source
from defilade.ui.draw.pen import Pen
from defilade.ui.draw.words import surname
from defilade.ui.routing import SceneRouter


def test_the_title_has_the_mods_line_and_the_menus_open_with_everything_hidden(game, tmp_path, monkeypatch):
    mod = write_mod(tmp_path / "war", manifest='hides = ["scenarios", "factions"]\ntagline = "Normandy, 1944."')
    router, text, written = SceneRouter(game.window, load_content([mod]), Source((mod,))), Pen.text, []
    monkeypatch.setattr(Pen, "text", lambda pen, words, *a, **k: written.append(words) or text(pen, words, *a, **k))
    for screen in (router.title, router.scenarios, router.quick_battle):
        screen()
        game.frame()
    assert {"Normandy, 1944.", "There are none."} <= set(written)
    assert not any("Vietnam, 1968" in words for words in written)


def test_a_card_keeps_the_name_of_a_man_past_the_end_of_the_list():
    assert [surname(name) for name in ("Sgt Vogt", "Pfc Vogt 2", "Vogt 12", "")] == ["Vogt", "Vogt 2", "Vogt 12", ""]
