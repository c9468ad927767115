"""What a tour does to its men."""

from random import Random

import pytest

from defilade.campaign import grid, health, honours, learning, planning, reports, squads
from defilade.rules.check import LEVELS
from tours import begin, only, part, play_any_stage, play_stage

TIRELESS = {"strain__battle": 0, "strain__minute": 0}


@pytest.mark.parametrize("side", ["blue", "red"])
@pytest.mark.parametrize("seed", range(6))
def test_what_never_changes_and_what_a_level_adds(side, seed):
    tour, dice = begin(side, seed, wounds__weakened=0), Random(seed)
    while not tour.finished:
        before = [man.model_copy(deep=True) for man in tour.men]
        play_any_stage(tour, dice)
        for was, man in zip(before, tour.men, strict=False):
            kept = ("name", "full_name", "home", "background", "hit_points", "joined", "attributes")
            assert [getattr(man, key) for key in kept] == [getattr(was, key) for key in kept]
            levels = man.level - was.level
            assert 0 <= levels <= man.stamina - was.stamina <= 8 * levels
            assert man.status == was.status or was.status not in ("dead", "home")
            assert man.deed == was.deed or was.deed is None
            assert man.diary[: len(was.diary)] == was.diary
        for man in tour.men:
            assert len(set(man.squares)) == man.level
            for nth, (row, column) in list(enumerate(man.squares))[1:]:
                assert any(abs(row - r) + abs(column - c) == 1 for r, c in man.squares[:nth])
        assert len({man.name for man in tour.men}) == len(tour.men)
        for squad in range(len(tour.squads)):
            places = [man.place for man in squads.members(tour, squad) if man.place is not None]
            posted = [it.man.id for it in squads.line_up(tour, squad)]
            assert len(set(places)) == len(places) and len(set(posted)) == len(posted) <= squads.strength(tour, squad)
        assert tour.prestige >= planning.prestige_left(tour) >= 0


def test_experience_is_for_taking_part_and_for_his_job_and_never_for_kills():
    def earned(won, index, **counts):
        tour = begin()
        return play_stage(tour, won, only(tour.men[index], counts=counts)).men[index].experience

    rules, rifleman, medic = begin().rules.experience, 2, 4
    assert earned(True, rifleman) == 2 * earned(False, rifleman) == rules.battle
    assert earned(True, rifleman, downed=9, hits=9, saved=1) == rules.battle
    assert earned(True, medic, saved=1) == rules.battle + rules.jobs["medic"]["saved"]
    assert earned(True, medic, saved=50) == rules.battle + rules.cap


def test_his_own_rifle_comes_before_rifles_and_a_background_halves_the_practice():
    tour = begin(skills__aptitudes=[{"name": "steady", "factor": 1}])
    man, other = tour.men[2], tour.men[3]
    man.background, other.background = "citykid", "fisherman"

    def battles_until(man, skill, **counts):
        level = learning.level_in(tour, man, skill)
        for battles in range(1, 40):
            learning.practise(tour, man, part(man, counts=counts))
            if learning.level_in(tour, man, skill) > level:
                return battles
        return None

    assert battles_until(man, "firearms.rifle.m16", rounds=5000) == tour.rules.skills.practice["professional"]
    assert LEVELS[learning.level_in(tour, man, "firearms.rifle.m14")] == "skilled"
    assert battles_until(man, "firearms.rifle.m14", rounds=5000) == 4
    tour.men[6].background = "farmer"
    assert 2 * battles_until(other, "throwing", throws=9) == battles_until(tour.men[6], "throwing", throws=9)


def test_a_talent_is_hidden_until_battle_has_shown_it_and_long_service_gives_a_home():
    tour = begin(**TIRELESS)
    man = tour.men[2]
    man.background = "student"
    assert learning.talents(tour, man) == {}
    play_stage(tour, parts=only(man, counts={"rounds": 200}, minutes={"paddy": 4}))
    assert list(learning.talents(tour, man)) == ["Shooting"] and man.home_terrain is None
    play_stage(tour, parts=only(man, minutes={"paddy": 4}))
    assert honours.earned_traits(tour, man)["home-paddy"].home == ("paddy",)


@pytest.mark.parametrize(
    ("fate", "counts", "deed"),
    [
        ("unhurt", {"ran": 1}, "ran"), ("unhurt", {"carried": 1}, "carried"), ("unhurt", {"rounds": 0}, "watchful"),
        ("hurt", {"harm-balance": -4}, "bloodied"), ("unhurt", {"downed": 1}, "deadly"), ("unhurt", {}, "stood"),
    ],
)  # fmt: skip
def test_his_first_battle_earns_one_trait_whatever_he_did(fate, counts, deed):
    tour = begin()
    assert play_stage(tour, parts=only(tour.men[2], fate=fate, counts=counts)).men[2].deed == deed


def test_he_is_steered_across_the_grid_and_takes_the_title_of_his_region():
    tour = begin(**TIRELESS)
    man = tour.men[2]
    planning.steer(man, (0, 5))
    man.experience = 500
    while (0, 5) not in man.squares:
        play_stage(tour)
    assert man.squares.index((0, 5)) == 5 and man.steer is None and man.title == "scout"
    raised = sum(grid.square_at(tour, cell).attributes.get("perception", 0) for cell in man.squares)
    assert grid.attributes_of(tour, man)["perception"] == min(18, man.attributes["perception"] + raised)


def test_a_vacancy_is_filled_from_below_and_a_wounded_mans_place_is_kept():
    tour = play_stage(begin(**TIRELESS, wounds__grave=9))
    sergeant, corporal = tour.men[0], tour.men[5]
    play_stage(tour, parts=only(sergeant, fate="down", harm=0.9))
    assert squads.leader_of(tour, 0) is corporal and (corporal.job, sergeant.place) == ("team-leader", 0)
    while sergeant.status != "ready":
        play_stage(tour)
    play_stage(tour, parts=only(sergeant, fate="dead"))
    assert (corporal.job, honours.rank_of(tour, corporal).title[-3:]) == ("squad-leader", "Sgt")
    assert [man.job for man in squads.members(tour, 0)].count("team-leader") == 1


def test_nobody_becomes_a_medic_without_the_skill():
    tour = begin()
    for man in tour.men:
        man.background = "farmer"
    play_stage(tour, parts=only(tour.men[4], fate="dead"))
    assert [man.joined for man in squads.members(tour, 0) if man.job == "medic"] == [1]


def test_commissions_cost_100_300_and_700_and_raise_what_he_commands():
    tour, costs = play_stage(begin(**TIRELESS)), []
    for _ in range(3):
        tour.prestige, men = 5000, squads.strength(tour, 0)
        planning.order_commission(tour, 0, False)
        costs.append(planning.commission_cost(tour, 0))
        planning.order_commission(tour, 0)
        planning.order_replacements(tour, 0, planning.room(tour, 0))
        play_stage(tour)
        assert len(squads.line_up(tour, 0)) == squads.strength(tour, 0) == men + 2
    assert costs == [100, 300, 700] and honours.rank_of(tour, tour.men[0]).name == "Captain"
    assert planning.support(tour, 0) == tour.rules.support + 3 and "no higher" in planning.no_commission(tour, 0)


def test_a_wound_is_worse_for_lying_and_better_for_being_flown_out():
    def fates(**keys):
        men = [man for seed in range(8) for man in play_stage(begin(seed=seed), parts=lambda _: keys).men[:30]]
        return sum(man.status in ("dead", "home") for man in men), sum(man.out for man in men), men

    flown, carried, left = (fates(fate="down", harm=0.7, **keys) for keys in ({"flown": True}, {}, {"waited": 6}))
    assert flown[0] < carried[0] < left[0] and flown[1] < carried[1]
    assert {man.status for man in left[2]} == {"wounded", "home", "dead"}
    assert any("stamina for good" in entry.text for man in left[2] for entry in man.diary)


def test_strain_comes_of_time_and_not_of_wounds_and_mends_while_he_lies_wounded():
    tour = begin(wounds__grave=9)
    hurt, unhurt = tour.men[2:4]
    play_stage(tour, parts=only(hurt, fate="down"))
    assert hurt.strain == unhurt.strain > 0
    play_stage(tour)
    assert hurt.strain == 0 < unhurt.strain


def test_a_man_pushed_past_his_limit_gains_the_fear_that_fits():
    tour = begin()
    pushed, fresh = tour.men[2:4]
    pushed.strain = health.strain_limit(tour, pushed)
    play_stage(tour, parts=lambda _: {"causes": {"blasts": 1, "darkness": 1}})
    assert (pushed.fears, fresh.fears) == (["darkness"], [])


def test_the_proposal_rests_a_spent_squad():
    tour = begin()
    for man in squads.members(tour, 1):
        man.strain = 500
    play_stage(tour)
    assert [squad.mission is None for squad in tour.squads] == [False, True, False]
    assert {reports.status_of(tour, man) for man in squads.members(tour, 1)} == {"resting"}


def test_the_missing_can_be_freed():
    tour = begin()
    man = tour.men[2]
    assert not any(it.won.frees for it in tour.offers)
    play_stage(tour, False, only(man, fate="taken"))
    (rescue,) = [number for number, it in enumerate(tour.offers) if it.won.frees]
    planning.send(tour, 1, rescue)
    assert man.status == "missing" and play_stage(tour).men[2].serving
    assert (man, "freed") in [(who, entry.news) for who, entry in reports.news_of(tour, 2)]


def test_a_stain_costs_prestige_and_medals():
    clean, stained = begin(), begin()
    play_stage(clean, parts=only(clean.men[2], counts={"carried": 2}))
    play_stage(stained, parts=only(stained.men[2], counts={"carried": 2, "stains": 1}))
    assert clean.prestige - stained.prestige == clean.rules.prestige.stain
    assert (clean.men[2].medals, stained.men[2].medals) == (["bronze-star"], [])
