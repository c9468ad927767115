"""A campaign's pages, on tours whose battles are made up."""

from itertools import combinations
from random import Random

import pytest

from defilade import folders
from defilade.campaign import advice, grid, health, planning, reports, squads
from defilade.campaign.starting import new_tour
from defilade.campaign.storage import CampaignFile
from defilade.content.loading import load_content
from defilade.ui.campaign import wording
from defilade.ui.draw.pen import Pen
from tours import begin, play_any_stage, play_stage

LARGEST = {"campaigns.province.blue.squads": ["us-squad"] * 6, "campaign_rules.standard.offers": [8, 8]}


def enter(game, tour):
    """Returns what reads the file again."""
    path = CampaignFile.create(folders.campaigns() / "Tour.campaign", tour).path
    game.router.open_campaign(path)
    game.frame()
    return lambda: CampaignFile.open(path).tour


def played(tour, stages_done):
    dice = Random(1)
    for _ in range(stages_done):
        play_any_stage(tour, dice)
    return tour


@pytest.fixture
def lettering(monkeypatch):
    """Each line that is drawn from now on: its words, its pixels, and whether all of it shows."""
    lines, text = [], Pen.text

    def noting(pen, words, x, y, size=13, colour=(0, 0, 0), bold=False, align="left", width=None):
        length = pen.measure(words, size, bold)
        left = x - {"left": 0, "centre": length / 2, "right": length}[align]
        area = pen.pixels((left + 1, y - size * 0.35, max(0, length - 2), size * 0.7))
        whole = (width is None or length <= width + 0.6) and pen.screen.get_rect().contains(area)
        scrolled_out = pen.screen.get_clip() != pen.screen.get_rect() and not pen.screen.get_clip().contains(area)
        if words and not scrolled_out:
            lines.append((words, area, whole))
        return text(pen, words, x, y, size, colour, bold, align, width)

    monkeypatch.setattr(Pen, "text", noting)
    return lines


def read(game, lettering):
    lettering.clear()
    game.frame()
    return " ".join(words for words, _, _ in lettering)


@pytest.mark.parametrize(
    "make",
    [
        lambda: played(begin("blue"), 3),
        lambda: played(begin("red"), 4),
        lambda: played(begin("red"), 8),
        lambda: played(new_tour(load_content(settings=LARGEST), None, "blue", 1), 1),
        lambda: played(new_tour(load_content([folders.assets() / "winter"]), "december", "blue", 1), 1),
    ],
    ids=["blue", "red", "finished", "six squads", "linked"],
)
def test_no_text_is_cut_short_or_overlaps_on_any_page(game, lettering, make):
    def check():
        read(game, lettering)
        page = type(game.scene).__name__, game.window.pen.screen.size
        assert not [words for words, _, whole in lettering if not whole], page
        assert not [(a[0], b[0]) for a, b in combinations(lettering, 2) if a[1].colliderect(b[1])], page

    enter(game, make())
    campaign, tour = game.scene.campaign, game.scene.tour
    for size in ((1280, 720), (1400, 1050), (3840, 2160)):
        game.window.resize(size)
        for show in (lambda: campaign.news(tour.stage), campaign.memorial, campaign.platoon, campaign.present):
            show()
            check()
        for offer in range(len(tour.offers) if size[0] < 2000 else 0):
            game.scene.cards.show(offer)
            check()
        campaign.man(max(tour.men, key=lambda man: len(man.diary)), tour.men)
        check()


def test_each_choice_of_the_plan_is_in_the_file_at_once(game):
    tour = play_stage(begin("red"), parts=lambda man: {"fate": "down"} if man.id == 2 else {})
    tour.unread, tour.prestige = False, 1000
    advice.propose(tour)
    stored, spare = enter(game, tour), next(n for n in range(len(tour.offers)) if n not in planning.taken(tour))
    letter, first = wording.LETTERS[spare], tour.squads[0]
    for button in (f"{letter}: First squad", f"{letter}: Second squad", "Third squad: Rest", f"mission {letter}"):
        game.press(button)
    assert ([it.mission for it in stored().squads], stored().led) == ([spare, spare, None], spare)
    game.press(f"ground {(tour.offers[spare].chosen + 1) % 3 + 1}")
    game.press(f"{letter}: Lead")
    game.press("First squad: Arms cache")
    game.press("First squad: +")
    now = stored()
    assert (now.led, now.offers[spare].chosen) == (None, (tour.offers[spare].chosen + 1) % 3)
    assert (set(now.squads[0].ordered) ^ set(first.ordered), now.squads[0].replacements) == ({"cache"}, 1)
    for _ in range(4):
        game.press("First squad: +")
    assert "no room" in game.window.notice
    game.press("Restore the proposal")
    assert stored().hash() == tour.hash()


def test_he_is_warned_of_a_spent_man_and_can_still_set_out(game, lettering):
    tour = begin()
    man = squads.ready(tour, 0)[3]
    man.strain = health.strain_limit(tour, man)
    stored = enter(game, tour)
    assert f"{man.name} is spent" in read(game, lettering)
    game.press("First squad: Rest")
    assert "is spent" not in read(game, lettering)
    game.press("A: First squad")
    game.scene.session.deputies.stop()
    game.key("return")
    assert stored().under_way


def test_a_man_is_steered_and_transferred_from_his_page(game, lettering):
    stored = enter(game, begin())
    game.press("Platoon")
    game.press("man 3")
    game.key("right")
    game.press("square 0 5")
    man = stored().men[4]
    assert man.steer == (0, 5) and f"on his way to {grid.square_at(stored(), (0, 5)).name}" in read(game, lettering)
    game.press("Transfer…")
    game.press("Third squad")
    assert stored().men[4].squad == 2


def test_a_stages_page_shows_every_man_with_news_and_the_dead_first(game, lettering):
    fates = {4: "dead", 7: "taken", 12: "down", 13: "hurt"}
    tour = play_stage(begin(), parts=lambda man: {"fate": fates.get(man.id, "unhurt")})
    enter(game, tour)
    shown = [int(spot.name.split()[-1]) for spot in game.window.pen.hotspots if spot.name.split()[-1].isdecimal()]
    assert shown[:2] == [4, 7] and set(shown) == {man.id for man, _ in reports.news_of(tour, 1)}
    assert "Doc Moreno" in read(game, lettering)
    game.press("Memorial")
    assert tour.men[4].full_name in read(game, lettering) and tour.men[7].full_name not in read(game, lettering)


def test_the_ending_leads_to_a_page_for_every_man(game):
    tour = played(begin(), 8)
    enter(game, tour)
    seen = set()
    game.key("return")
    for _ in tour.men:
        game.key("return")
        seen.add(game.scene.man.id)
    assert len(seen) == len(tour.men)
