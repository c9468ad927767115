"""The field can be read at a glance, however the men crowd and whatever the zoom."""

from itertools import combinations

import pygame
import pytest

from defilade.sim.interface.events import Reported, Wounded
from defilade.ui.draw import emblems
from defilade.ui.field.labels import ALARM, CALL, DYING

CONTACT = 24  # ticks, by which the sentry is spotted
HEAP = (40, 30)


def heap(game, apart, **changes):
    """The first two men get the `changes`."""
    men = [
        man._replace(x=HEAP[0] + n % 3 * apart, y=HEAP[1] + n // 3 * apart, **(changes if n < 2 else {}))
        for n, man in enumerate(game.view.soldiers)
    ]
    game.show(soldiers=tuple(men))


def zooms(game):
    for stop in game.scene.camera.stops():
        game.scene.camera.look(HEAP, stop)
        game.frame()
        yield game.scene.frame


def tags(game, rank):
    return [placed for placed in game.scene.field.tags.placed if placed.label.rank == rank]


@pytest.mark.parametrize("apart", [1, 3, 8])
def test_no_mark_or_tag_hides_another_at_any_zoom(game, apart):
    game.fight(ticks=CONTACT)
    game.key("ctrl+a")
    heap(game, apart, fear="pinned", suppression=1.0)
    for frame in zooms(game):
        pixels, reaches = frame.men.pixels, frame.extents
        for a, b in combinations(frame.rows, 2):
            assert abs(pixels[a] - pixels[b]) >= reaches[a] + reaches[b]
        areas = [area for area, _ in frame.tags]
        assert len(areas) >= 2
        assert not any(a.colliderect(b) for a, b in combinations(areas, 2))
        assert all(area.collidelist(frame.footprints) < 0 for area in areas)


def test_the_dying_are_marked_at_any_zoom_even_in_a_heap(game):
    game.fight(ticks=CONTACT)
    heap(game, 0.5, status="down", bleeding=True)
    for _ in zooms(game):
        assert len(tags(game, DYING)) == 2
    heap(game, 0.5, status="down", bleeding=False)
    assert not tags(game, DYING)


def test_a_team_has_one_tag_and_a_click_on_it_selects_the_team(game):
    game.fight(ticks=1)
    areas = {men: area for area, men in game.scene.frame.tags if men}
    assert sorted(men for _, men in game.scene.frame.tags if men) == [(0, 1, 2), (3, 4, 5)]
    game.click(areas[3, 4, 5].center)
    assert list(game.scene.selection.ids) == [3, 4, 5]


def test_a_teams_tag_gives_its_name_strength_state_and_main_weapon(game, monkeypatch):
    said, draw = [], emblems.team_tag

    def spy(lines, *rest):
        said.append([words for line in lines for words, _ in line])
        return draw(lines, *rest)

    game.fight(ticks=1)
    monkeypatch.setattr(emblems, "team_tag", spy)
    first, second, third, *others = game.view.soldiers
    team = first._replace(status="dead"), second._replace(fear="pinned"), third._replace(weapon="m60")
    game.show(soldiers=(*team, *others))
    assert [first.unit.upper(), "2/3", "Pinned", "M60"] in said
    game.show(soldiers=(first._replace(action="fire"), second, third, *others))
    assert [first.unit.upper(), "3/3", "Firing", "M16"] in said


def test_each_sign_of_a_spotted_enemy_has_a_mark_of_its_own(game):
    game.fight(ticks=CONTACT)
    pictures = set()
    for sign in ("firing", "pinned", "fleeing", "hurt"):
        game.show(events=(), contacts=(game.view.contacts[0]._replace(sign=sign),))
        (mark,) = tags(game, ALARM)
        pictures.add(pygame.image.tobytes(mark.image, "RGBA"))
    assert len(pictures) == 4
    game.show(events=(), contacts=(game.view.contacts[0]._replace(sign=""),))
    assert not tags(game, ALARM)


def test_a_call_shows_by_the_man_for_a_moment(game):
    game.fight(ticks=1)
    man = game.view.soldiers[4]
    game.show(events=(Reported(1, "blue", "call", "Covering!", (man.x, man.y), man.id),))
    (call,) = tags(game, CALL)
    assert call.label.at == complex(man.x, man.y)
    game.show(tick=20, events=())
    assert not tags(game, CALL)


def test_the_word_of_a_hit_makes_way_like_any_other_tag(game):
    game.fight(ticks=1)
    heap(game, 3, status="down", bleeding=True)
    before = len(game.scene.frame.tags)
    game.show(events=(Wounded(1, "blue", 0, HEAP, "chest", 5, "down", "ak47", None, "aimed"),))
    areas = [area for area, _ in game.scene.frame.tags]
    assert len(areas) == before + 1
    assert not any(a.colliderect(b) for a, b in combinations(areas, 2))


def test_an_arrow_at_the_edge_moves_off_a_man(game):
    def arrows():
        return [spot.area for spot in game.window.pen.hotspots if spot.name == "arrow"]

    game.fight(ticks=1)
    game.scene.camera.look(HEAP, 64)
    game.until(arrows)
    covered, (first, *others) = arrows()[0], game.view.soldiers
    x, y = game.scene.camera.place(covered.center)
    game.show(soldiers=(first._replace(x=x, y=y), *others))
    game.until(lambda: covered not in arrows())
    assert arrows() and not any(arrow.collidepoint(covered.center) for arrow in arrows())
