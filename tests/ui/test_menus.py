import runpy
from itertools import combinations

import pygame
import pytest

from defilade.ui.draw.pen import Pen
from defilade.ui.input import keys
from defilade.ui.scenes.debrief import Debrief
from defilade.ui.scenes.help import controls

TOUR = (
    "Scenarios", "ridge", "Outfit", "Back", "Back", "Back", "Drills", "Back", "Quick battle", "Back", "Mods", "Back",
    "Settings", "Keys", "Back", "Help", "Keys", "Back", "Saves", "Back",
)  # fmt: skip


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 1), ((1920, 1080), 1.25), ((1400, 1200), 0.8)])
def test_no_words_or_buttons_overlap_or_leave_any_screen(game, monkeypatch, size, scale):
    text, written = Pen.text, []

    def noting(pen, words, x, y, size=13, *rest, **more):
        end = text(pen, words, x, y, size, *rest, **more)
        align = more.get("align", rest[2] if len(rest) > 2 else "left")
        left, right = {"left": (x, end), "right": (end, x), "centre": (2 * x - end, end)}[align]
        if words.strip():
            written.append((words, pen.pixels((left, y - size / 2, right - left, size))))
        return end

    def look():
        written.clear()
        game.frame()
        pen = game.window.pen
        for things in (written, [(spot.name, spot.area) for spot in pen.hotspots if spot.area]):
            assert things
            assert [name for name, area in things if not pen.screen.get_rect().contains(area)] == []
            assert [
                (a, b) for (a, one), (b, two) in combinations(things, 2) if one.inflate(-2, -2).colliderect(two)
            ] == []

    monkeypatch.setattr(Pen, "text", noting)
    game.window.resize(size)
    game.window.change(ui_scale=scale)
    game.router.title()
    for button in TOUR:
        look()
        game.press(button)
    game.fight({"scenarios.range.minutes": 0.2}, ticks=60, soldiers=70)
    game.until(lambda: isinstance(game.scene, Debrief) and game.scene.chronicle.tracks, 1)
    look()
    game.press("The men")
    look()


def test_the_help_names_the_keys_as_they_are_now(game):
    game.window.change(keys={"view-from": "f12"})
    assert "Hold F12" in dict(controls())
    game.window.change(keys={})
    assert "Hold F12" not in dict(controls())


def test_enter_alone_leads_from_a_briefing_into_the_battle_and_escape_leads_back(game):
    game.router.title()
    game.frame()
    game.press("Scenarios")
    game.press("hamlet")
    game.key("escape")
    game.press("trail")
    game.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    assert type(game.scene).__name__ == "Loading"
    assert game.router.source.battle == "trail"


def test_a_monkey_finds_no_fault_on_any_screen(game):
    tool = runpy.run_module("tools.benchmarks.monkey")
    monkey = tool["Monkey"](game.router, 1, sizes=((1280, 720), (1333, 801)), stay=60)
    try:
        monkey.run(900)
    finally:
        keys.rebind({})
    assert not monkey.faults, "\n".join(monkey.faults.values())
    assert len(monkey.events) >= 6
