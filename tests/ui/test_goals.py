import pytest

from defilade.battle import Match
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.ui.field.camera import Camera
from defilade.ui.field.goals import goals, progress
from defilade.ui.hud.ground import describe


@pytest.mark.parametrize(
    ("scenario", "side", "pressing", "standing"),
    [
        ("hamlet", "blue", ["take it"], "0 of 1 held"),
        ("hamlet", "red", [], "1 of 1 held"),
        ("trail", "blue", ["our way out"], "men out"),
        ("downed-pilot", "blue", ["search it"], "Not found"),
        ("downed-pilot", "red", ["search it"], "Not taken"),
        ("firebase", "blue", [], "to last"),
    ],
)
def test_the_field_points_at_what_the_sides_goal_needs_and_nothing_else(scenario, side, pressing, standing):
    view = Match.start(load_setup(scenario, load_content())).view(side)
    assert [goal.label.split(" · ")[1] for goal in goals(view, side) if goal.pressing] == pressing
    assert standing in progress(view)


def test_the_largest_map_fits_the_screen_whole():
    camera = Camera((2048, 2048))
    camera.zoom(-99)
    camera.update(1)
    assert camera.shows(camera.pixel(1, 1)) and camera.shows(camera.pixel(2047, 2047))


def test_the_ground_says_whether_it_hides_or_stops_bullets():
    content = load_content()
    assert "stops bullets" in describe(content.terrain["sandbags"], content)
    assert "hides, but stops nothing" in describe(content.terrain["elephant-grass"], content)
    assert "no way through" in describe(content.terrain["river"], content)


def test_every_team_of_a_company_can_be_picked_from_its_chip(game):
    game.fight(soldiers=120)
    teams = [unit for unit in game.view.units if unit.men]
    for number, team in enumerate(teams, 1):
        if not any(spot.name == f"team {number}" for spot in game.window.pen.hotspots):
            game.press("›")
        game.press(f"team {number}")
        assert game.scene.selection.ids == team.men
    assert len(teams) > 30


def test_an_arrow_to_a_man_off_screen_keeps_clear_of_the_panels_and_goes_to_him(game):
    game.fight(ticks=1)
    camera, man = game.scene.camera, game.view.soldiers[0]
    game.scene.selection.choose([man.id])
    camera.look((0, 64), 64)
    for _ in range(60):  # placing them is an idle task, which a busy machine puts off
        game.frame()
    arrows = [spot for spot in game.window.pen.hotspots if spot.name == "arrow"]
    assert arrows and camera.hidden
    assert all(spot.area.collidelist(camera.hidden) < 0 for spot in arrows)
    game.click(arrows[0].area.center)
    assert any(camera.shows(each.pixel) for each in game.scene.frame.men.values())
