"""The province, the plan, and tours that go as badly as they can."""

from random import Random

import pytest

from defilade import DefiladeError
from defilade.campaign import advice, planning, province, stages, words
from defilade.content.loading import load_content
from defilade.content.tunables import tunables_of
from tools.benchmarks.tour_soak import any_choice, soak
from tours import begin, play_any_stage, play_stage

sides = pytest.mark.parametrize("side", ["blue", "red"])


@sides
def test_each_stage_offers_four_or_five_missions_and_does_what_it_says(side):
    tour, dice = begin(side, 3), Random(1)
    while not tour.finished:
        offers, before = tour.offers, dict(tour.control)
        assert len({it.district for it in offers}) == len(offers) in (4, 5)
        said = [[words.effects(tour, it, effect) for effect in (it.won, it.lost, it.ignored)] for it in offers]
        play_any_stage(tour, dice)
        for mission, phrases in zip(offers, said, strict=True):
            came = " ".join(phrases[2 if mission.outcome is None else not tour.has_won(mission)])
            now = tour.control[mission.district]
            assert (f"becomes {words.control(now)}" in came) == (now != before[mission.district])
    assert sum(bool(it.scenario) for it in tour.past) == 4 and tour.offers == []


@sides
def test_the_enemy_grows_as_the_player_gains_and_weakens_as_he_loses(side):
    winning, losing = begin(side), begin(side)
    for _ in range(3):
        play_stage(winning, True, enemy_casualties=0), play_stage(losing, False, enemy_casualties=0)
    assert winning.enemy_level > 1 > losing.enemy_level
    while not winning.finished:
        play_stage(winning), play_stage(losing, False)
    assert (province.ending(winning), province.ending(losing).score < 52) == (winning.rules.endings[-1], True)


def test_a_named_formation_carries_its_losses_forward():
    mauled, whole = play_stage(begin(), enemy_casualties=12), play_stage(begin(), enemy_casualties=0)
    assert sum(it.points for it in mauled.offers) < sum(it.points for it in whole.offers)


def test_an_orderly_withdrawal_costs_less_than_a_defeat():
    def change(won, **keys):
        return [points for it in play_stage(begin(), won, **keys).battles for _, points in it.prestige]

    rules = begin().rules.prestige
    assert change(True, goals=2) == [2 * rules.objective] * 3
    assert (change(False), change(False, orderly=True)) == ([-rules.defeat] * 3, [-rules.withdrawal] * 3)
    assert rules.withdrawal < rules.defeat


def test_only_red_chooses_its_ground_and_recruits_in_its_districts():
    blue, red = (
        play_stage(begin(side), parts=lambda man: {"fate": "dead"} if man.id % 5 == 2 else {})
        for side in ("blue", "red")
    )
    assert [len(tour.offers[-1].grounds) for tour in (blue, red)] == [1, 3]
    held = {red.campaign.districts[id_].name for id_ in province.held(red)}
    assert red.men[30:] and {man.home for man in red.men[30:33]} <= held
    assert not any(it.helicopters for it in planning.supplies_on_offer(red).values())


@sides
@pytest.mark.parametrize("fate", ["dead", "taken", "down"])
def test_a_platoon_that_is_wiped_out_with_no_prestige_can_always_field_a_squad(side, fate):
    tour = begin(side)
    while not tour.finished:
        tour.prestige = 0
        advice.propose(tour)
        assert sum(man.status == "ready" for man in tour.men) >= 10 and planning.taken(tour)
        for squad in range(len(tour.squads)):
            planning.send(tour, squad, 0)
        play_stage(tour, False, lambda _: {"fate": fate, "harm": 0.9})
    assert len(tour.battles) == 8 and tour.prestige >= 0 and province.ending(tour).score < 52


def test_a_tour_in_which_nobody_is_ever_sent_still_ends():
    tour = begin()
    while not tour.finished:
        for squad in range(len(tour.squads)):
            planning.send(tour, squad, None)
        play_stage(tour)
    assert tour.battles == [] and len(province.held(tour)) < len(province.held(begin()))


@sides
@pytest.mark.parametrize("seed", range(4))
def test_any_choice_is_either_made_or_refused_whole(side, seed):
    tour, dice, refused = begin(side, seed), Random(seed), 0
    while not tour.finished:
        for _ in range(40):
            before = tour.hash()
            try:
                any_choice(tour, dice)
            except DefiladeError:
                refused += 1
                assert tour.hash() == before
            assert planning.prestige_left(tour) >= 0
            assert all(it.replacements <= planning.room(tour, number) for number, it in enumerate(tour.squads))
        play_any_stage(tour, dice)
        assert all(mission.outcome.parts for mission in tour.battles)
    assert refused


def test_the_plan_is_fixed_once_the_squads_have_set_out():
    tour = begin()
    left = planning.prestige_left(tour)
    stages.set_out(tour)
    assert tour.prestige == left and len(stages.pending(tour)) == 3
    with pytest.raises(DefiladeError, match="have set out"):
        planning.send(tour, 0, None)


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ('stages = [{ scenario = "hamlett" }]', 3, 'Did you mean "hamlet"?'),
        ("stages = [{}]", 3, "nothing to fight"),
        ('stages = [{ scenario = "ford", district = "north" }]', 3, "add `districts`"),
        ('stages = [{}]\ndistricts.a = { name = "A", at = [0.5, 0.5] }', 1, "expected a faction"),
        ('stages = [{ scenario = "ford" }]\nblue.squads = ["us-sqad"]', 4, 'Did you mean "us-squad"?'),
        ('stages = [{ scenario = "ford" }]\nred.men = [{ name = "Ba" }, { name = "Ba" }]', 4, "two men are called"),
        ('stages = [{ scenario = "ford" }]\nred.formations = [{ name = "A", supplies = ["x"] }]', 4, "its army's"),
        ('stages = [{ scenario = "ford" }]\nrules = "standart"', 4, 'Did you mean "standard"?'),
        ('stages = [{ scenario = "ford" }]\n[campaign_rules.standard]\noffers = [5, 2]', 5, "Swap them"),
    ],
)
def test_a_mistake_in_a_campaign_is_named_with_its_line(tmp_path, text, line, expected):
    (tmp_path / "mod.toml").write_text('name = "mine"\nversion = "1"\nformat = 1\n')
    (tmp_path / "c.toml").write_text(f'[campaigns.mine]\nname = "Mine"\n{text}\n')
    with pytest.raises(DefiladeError) as raised:
        load_content([tmp_path])
    assert (raised.value.problems[0].line, expected in raised.value.problems[0].message) == (line, True), raised.value


def test_a_battles_rules_panel_and_lab_leave_out_the_campaigns_numbers():
    keys = [it.key for it in tunables_of(load_content())]
    assert "rules.wounds.slowed" in keys and not [key for key in keys if key.startswith("campaign")]


def test_a_tour_of_random_choices_and_orders_breaks_nothing():
    assert soak(3, 10)["battles"] > 0
