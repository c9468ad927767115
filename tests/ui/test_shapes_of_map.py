"""Maps and windows of any proportions."""

import random
from dataclasses import replace

import pygame
import pytest

from defilade.battle import Match
from defilade.content.generator import generate
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.ui.app.source import Source
from defilade.ui.draw.pen import Pen
from defilade.ui.field.chart import Chart
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.briefing import Briefing
from defilade.ui.scenes.debrief import Debrief

SHAPES = [(16, 16), (16, 300), (300, 16), (23, 53)]


@pytest.mark.parametrize("tiles", SHAPES)
def test_a_chart_fits_or_fills_any_box(game, tiles):
    content, dice, screen = load_content(), random.Random(1), pygame.Surface((1280, 720), 0, 32)
    chart = Chart(game.window.image_cache, generate(*tiles, 1, content), content)
    for _ in range(60):
        box, crop, pen = (10, 10, dice.randint(1, 700), dice.randint(1, 700)), dice.random() < 0.3, Pen(screen)
        screen.fill("magenta")
        chart.draw(pen, box, crop=crop)
        frame = pen.pixels(box)
        assert chart.area.contains(frame) if crop else frame.contains(chart.area)
        assert screen.get_at(frame.center) != pygame.Color("magenta")


@pytest.mark.parametrize("tiles", SHAPES)
def test_a_battle_is_briefed_fought_at_every_zoom_and_debriefed(game, tiles):
    content = load_content((), {"scenarios.drill-mirror.minutes": 0.02})
    setup = replace(load_setup("drill-mirror", content), map=generate(*tiles, 1, content))
    game.window.show(Briefing(game.router, setup, Source()))
    game.frame()
    game.window.show(Battle(game.router, Match.start(setup, 1, soldiers=4, record=True)))
    for turn in [1] * 4 + [-1] * 12:
        game.scene.camera.zoom(turn)
        game.frame(0.02)
    game.scene.playback.paused = False
    game.until(lambda: isinstance(game.scene, Debrief), 0.25)
    game.frame()
    assert game.scene.report.view.ground.width == 2 * tiles[0]
