"""The rules that define the game, in the order of the rules page. Unlike every other number, these are never tuned."""

from collections import Counter
from functools import cache
from statistics import mean

import pytest

from defilade.rules import shot as shots
from defilade.rules.bodies import Blow, Vitals
from defilade.rules.check import LEVELS, skill_level
from defilade.rules.damage import PARTS
from defilade.rules.dice import distribution
from defilade.rules.gear import Blade
from defilade.sim.interface.events import Fired, Wounded
from defilade.sim.interface.orders import Fire, Hide, Move, StandingOrders, Suppress
from field import BLIND, NO_HITS, PLAIN_SIGHT, SURE_SHOT, TOUGH, base, dummy, field, man, of

RULES, M16 = base().rules, base().weapons["m16"]
BODY = RULES.bodies.stamina
VITAL = {"head", "neck", "chest", "abdomen"}
NO_DICE = PLAIN_SIGHT | {"rules.initiative.die": 1, "rules.initiative.base": 40, "rules.initiative.danger": 0}


def odds(level="skilled", metres=40, **keys):
    return shots.odds(RULES, shots.Shot(M16, LEVELS.index(level), metres, **keys))


def first_shot(shots="normal", **shooter):
    battle = field(blue=[man(10, 20, **shooter)], red=[dummy(50, 20)], settings=NO_DICE)
    return battle.do(StandingOrders(men=(0,), shots=shots)).first(Fired)


class TestTime:
    def test_a_tick_is_a_quarter_of_a_second_and_a_beat_is_four_ticks(self):
        assert (RULES.time.tick, RULES.time.beat) == (0.25, 4)

    @pytest.mark.parametrize("agility", [3, 10, 17])
    def test_an_action_takes_whole_ticks(self, agility):
        settings = TOUGH | {"weapons.m16.magazine": 1, "weapons.m16.reload": 13}
        battle = field(blue=[man(10, 20, agility=agility)], red=[dummy(50, 20)], settings=settings)
        battle.until(lambda: battle[0].action == "reload")
        began = battle.tick
        battle.until(lambda: battle[0].spare < M16.spare)
        assert battle.tick - began == round(13 * (1 - RULES.soldiers.agility * (agility - 10)))

    def test_two_men_who_fire_in_one_tick_can_kill_each_other(self):
        duel = field(blue=[man(10, 20)], red=[man(50, 20)], settings=PLAIN_SIGHT | SURE_SHOT)
        for battle in duel.seeds(400):
            battle.first(Fired)
            if battle[0].status == battle[1].status == "dead":
                return
        pytest.fail("never both dead")


class TestSkills:
    def test_a_skill_falls_back_word_by_word_and_then_to_unskilled(self):
        skills = {"firearms": "skilled", "firearms.rifle": "expert", "firearms.rifle.m16": "professional"}
        asked = ["firearms.rifle.m16", "firearms.rifle.ak47", "firearms.pistol.m1911", "melee", "fire"]
        found = [LEVELS[skill_level(skills, skill)] for skill in asked]
        assert found == ["professional", "expert", "skilled", "unskilled", "unskilled"]

    def test_a_shot_uses_the_most_exact_skill_that_he_has(self):
        skills = {"firearms.rifle": "expert", "firearms.rifle.m16": "master"}
        blue = [man(10, 10 * n + 10, weapon=gun, skills=skills) for n, gun in enumerate(["m16", "m14", "m60"])]
        battle = field(blue=blue, red=[dummy(50, 20)])
        used = [battle.odds(number, 3).odds.terms[0].name.split()[1] for number in range(3)]
        assert used == ["master,", "expert,", "skilled,"]

    def test_the_abbreviations_of_the_levels_never_collide(self):
        assert len({level[:3] for level in LEVELS}) == len(LEVELS)


class TestTheCheck:
    def test_a_margin_of_0_succeeds_and_one_of_10_is_outstanding(self):
        margins, shown = distribution("3d10+1d8", "6d6"), odds()
        assert (RULES.check.success, RULES.check.outstanding) == (0, 10)
        assert (shown.hit, shown.critical) == (margins.at_least(0), margins.at_least(10))

    @pytest.mark.parametrize("metres", [27, 36, 46])
    @pytest.mark.parametrize(
        ("level", "hurry", "walking", "still", "critical"),
        [
            ("unskilled", 0, 33, 50, 8),
            ("skilled", 0, 52, 70, 18),
            ("expert", 0, 88, 95, 53),
            ("expert", 1, None, 87, 32),
        ],
    )
    def test_the_eleven_reference_figures_hold_within_2_points(self, metres, level, hurry, walking, still, critical):
        assert 100 * odds(level, metres, hurry=hurry, pace=None).hit == pytest.approx(still, abs=2)
        assert 100 * odds(level, metres, hurry=hurry, pace=None).critical == pytest.approx(critical, abs=2)
        if walking:
            assert 100 * odds(level, metres).hit == pytest.approx(walking, abs=2)

    @pytest.mark.parametrize(("level", "still"), [("unskilled", 50), ("skilled", 70), ("expert", 95)])
    @pytest.mark.parametrize("preset", ["core", "full"])
    def test_they_hold_on_the_field_too(self, preset, level, still):
        battle = field(blue=[man(10, 20, level=level)], red=[dummy(50, 20)], preset=preset)
        battle.run(0.25)
        assert 100 * battle.odds(0, 1).odds.hit == pytest.approx(still, abs=2)


class TestInitiative:
    def test_mettle_18_rolling_12_fires_two_ticks_before_mettle_14_rolling_10(self):
        assert RULES.initiative.die == 20
        assert RULES.initiative.delay(14, 10) - RULES.initiative.delay(18, 12) == 2

    def test_the_second_man_hurrying_one_step_fires_two_ticks_first(self):
        assert RULES.initiative.delay(18, 12) - RULES.initiative.delay(14, 10, hurry=1) == 2

    def test_on_the_field_each_point_of_margin_is_one_tick(self):
        assert first_shot(mettle=11).tick - first_shot(mettle=18).tick == 7

    def test_on_the_field_the_roll_is_a_d20(self):
        start = field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=NO_DICE | {"rules.initiative.die": 20})
        ticks = set()
        for battle in start.seeds(150):
            battle.until(lambda: battle[0].action == "aim")  # noqa: B023
            began = battle.tick
            ticks.add(battle.first(Fired).tick - began)
        assert len(ticks) == max(ticks) - min(ticks) + 1 == 20

    def test_on_the_field_hurrying_is_one_beat_earlier_and_one_step_harder(self):
        usual, hurried = first_shot(level="expert"), first_shot("snap", level="expert")
        assert usual.tick - hurried.tick == RULES.time.beat
        assert (usual.chance, hurried.chance) == tuple(odds("expert", pace=None, hurry=n).hit for n in (0, 1))


class TestTheShot:
    def test_physical_range_gives_the_difficulty_from_the_weapons_own_bands(self):
        assert M16.bands == (46, 100, 180, 280, 400, 550)
        assert [shots.band(M16, metres) for metres in (46, 47, 100, 180, 280, 400, 550)] == [0, 1, 1, 2, 3, 4, 5]
        assert odds(metres=551) is None

    def test_a_scope_adds_no_bonus_but_90_m_through_3x_reads_as_30(self):
        def terms(metres, scope):
            return [term.value for term in odds(metres=metres, scope=scope).terms]

        assert terms(30, 3) == terms(30, 1)
        assert terms(90, 3)[1] == terms(90, 1)[1] < terms(30, 1)[1]  # the difficulty
        assert terms(90, 3)[2] == terms(30, 1)[2] > terms(90, 1)[2]  # how far he looks

    def test_a_still_target_is_worth_3(self):
        assert dict(odds(pace=None).terms)["Target still"] == 3
        assert dict(odds(pace="walk").terms)["Target walking"] == 0


class TestHitLocation:
    def parts_hit(self, patches=(), settings=None):
        settings = PLAIN_SIGHT | TOUGH | {"weapons.m16.magazine": 1000} | (settings or SURE_SHOT)
        battle = field(blue=[man(10, 21)], red=[dummy(50.3, 21)], patches=patches, settings=settings)
        return Counter(wound.part for wound in of(Wounded, battle.run(500), how="aimed"))

    def test_only_an_exposed_part_can_be_hit_directly(self):
        assert set(self.parts_hit()) == set(PARTS)
        over_a_wall = self.parts_hit([("wall", 48, 0, 2, 40)])
        assert {"head", "chest"} <= set(over_a_wall)
        assert not [part for part in over_a_wall if part.endswith(("thigh", "leg"))]

    def test_area_and_the_margin_choose_among_the_exposed_parts(self):
        showing = RULES.damage.showing("standing", 0, 1)
        bare, wide = (Counter(RULES.damage.locate(showing, m, n / 5000) for n in range(5000)) for m in (0, 15))
        whole = sum(part.area for part in RULES.damage.parts.values())
        for name, part in RULES.damage.parts.items():
            assert bare[name] / 5000 == pytest.approx(part.area / whole, abs=0.002)
            assert (wide[name] > bare[name]) == (name in VITAL)

    def test_damage_is_the_dice_raised_for_head_and_torso_and_lowered_for_lower_limbs(self):
        settings = TOUGH | SURE_SHOT | {"ammunition.556.damage": "10", "rules.damage.centring": 0}
        battle = field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=settings)
        wounds = of(Wounded, battle.run(300))
        assert len(wounds) > 50
        for wound in wounds:
            assert (wound.damage >= 14) == (wound.part in VITAL)
            assert (wound.damage < 10) == ("lower" in wound.part)

    def test_a_critical_on_head_neck_or_torso_always_puts_him_down_and_usually_kills(self):
        settings = PLAIN_SIGHT | SURE_SHOT | {"rules.bodies.stamina.extra": "500", "rules.damage.centring": 0}
        start = field(blue=[man(10, 20)], red=[dummy(50, 20)], settings=settings)
        wounds = [battle.first(Wounded) for battle in start.seeds(150)]
        assert all((wound.status != "fit") == (wound.part in VITAL) for wound in wounds)
        assert 0.5 < mean(wound.status == "dead" for wound in wounds if wound.part in VITAL) < 1


class TestTheDefaultBody:
    @pytest.mark.parametrize(("damage", "stamina", "absorbed"), [(3, 30, 3), (9, 30, 4), (9, 2, 2), (9, 0, 0)])
    def test_stamina_absorbs_the_least_of_damage_threshold_and_what_is_left(self, damage, stamina, absorbed):
        vitals = Vitals(18, 18, stamina, 32, 4)
        BODY.hit(vitals, Blow(damage))
        assert (vitals.stamina, vitals.hit_points) == (stamina - absorbed, 18 - damage + absorbed)

    def test_hit_points_and_stamina_each_start_at_endurance_and_a_d8(self):
        men = [BODY.fresh(12, 0, (n / 8, (7 - n) / 8)) for n in range(8)]
        assert [one.hit_points for one in men] == [one.stamina for one in reversed(men)] == list(range(13, 21))

    def test_the_pain_threshold_is_stamina_times_endurance_over_100_rounded_up(self):
        assert [BODY.fresh(10, extra, (0, 0)).threshold for extra in (9, 10, 19, 20)] == [2, 3, 3, 4]

    def test_experience_only_ever_adds_stamina(self):
        green, veteran = (BODY.fresh(12, experience, (0.5, 0.5)) for experience in (0, 15))
        assert (veteran.hit_points, veteran.stamina) == (green.hit_points, green.stamina + 15)

    def test_with_stamina_32_threshold_4_and_18_hit_points_one_hit_of_23_kills_whatever_his_stamina(self):
        vitals = Vitals(18, 18, 32, 32, 4)
        BODY.hit(vitals, Blow(23))
        assert (vitals.condition, vitals.stamina) == ("dead", 28)

    @pytest.mark.parametrize(("least", "most", "hits"), [(1, 4, 20.4), (5, 10, 5.6), (11, 18, 2.2)])
    def test_that_man_takes_so_many_fists_blades_or_bullets_on_average(self, least, most, hits):
        @cache
        def to_kill(hit_points, stamina):
            total = 0
            for damage in range(least, most + 1):
                BODY.hit(vitals := Vitals(hit_points, 18, stamina, 32, 4), Blow(damage))
                total += 1 + (vitals.condition != "dead" and to_kill(vitals.hit_points, vitals.stamina))
            return total / (most - least + 1)

        assert to_kill(18, 32) == pytest.approx(hits, abs=0.05)


class TestSpotting:
    def test_nobody_aims_at_what_he_has_not_spotted(self):
        battle = field(blue=[man(10, 20)], red=[dummy(40, 20)], settings=BLIND)
        assert battle.order(Fire(men=(0,), target=1)) == ["Nobody has him in sight"]
        assert not of(Fired, battle.run(60))

    def test_a_target_that_only_his_friend_has_spotted_gets_no_aimed_shot(self):
        settings = TOUGH | {"traits.sharp-eyed.spotting": 300} | BLIND
        blue = [man(10, 10), dummy(10, 30, traits=["sharp-eyed"])]
        battle = field(blue=blue, red=[dummy(50, 20)], settings=settings, on=["traits"])
        battle.until(lambda: battle.spotted(2))
        fired = of(Fired, battle.do(Fire(men=(0,), target=2)).run(20))
        assert fired
        assert {shot.target for shot in fired} == {None}

    def test_a_man_who_fires_drops_out_of_sight_and_moves_has_to_be_found_again(self):
        battle = field(
            blue=[dummy(10, 21)], red=[man(70.3, 21)], patches=[("wall", 68, 0, 2, 40)], settings=PLAIN_SIGHT | TOUGH
        )
        battle.first(Fired)
        assert battle.spotted(1)
        battle.do(StandingOrders(men=(1,), fire="hold")).do(Move(men=(1,), to=(70.3, 31), pace="crawl", exact=True))
        battle.run(15)
        assert not battle.spotted(1)
        assert battle.order(Fire(men=(0,), target=1)) == ["Nobody has him in sight"]
        battle.until(lambda: battle.spotted(1))
        assert battle.contact(1).y > 29

    def test_camouflage_shortens_the_distance_at_which_contact_is_lost(self):
        def lost_at(camouflage):
            settings = {"uniforms.fatigues.camouflage.green": camouflage, "rules.movement.pace.crawl": 4}
            start = field(blue=[dummy(5, 10)], red=[dummy(15, 10)], size=(900, 20), ground="grass", settings=settings)
            for battle in start.seeds(5):
                battle.until(lambda: battle.spotted(1))  # noqa: B023
                battle.do(Move(men=(1,), to=(890, 10), pace="crawl"))
                battle.until(lambda: not battle.spotted(1), 300)  # noqa: B023
                yield battle[1].x

        assert mean(lost_at(10)) < 0.8 * mean(lost_at(0))


class TestSuppression:
    def fear(self, aside, weapon="m16"):
        settings = NO_HITS | BLIND | {"rules.shot.area": 0, "rules.reflexes.spread": 0, "weapons.m14.modes": ["single"]}
        settings |= {"weapons.m16.modes": ["single"], "ammunition.556.fear": 1, "ammunition.762nato.fear": 2}
        blue, red = [man(10, 20, weapon=weapon)], [dummy(60, 20 + aside)]
        battle = field(blue=blue, red=red, settings=settings, on=["suppression"])
        assert not battle.do(Suppress(men=(0,), at=(60.25, 20.25))).first(Fired).hit
        return battle[1].suppression

    def test_a_bullet_that_misses_but_passes_close_causes_fear_by_nearness_and_weapon(self):
        radius = RULES.suppression.radius
        assert self.fear(0.5, "m14") > self.fear(0.5) > self.fear(radius * 0.6) > self.fear(radius + 2) == 0

    def test_so_do_wounds_and_seeing_a_friend_fall_and_it_drains_with_time(self):
        battle = field(blue=[dummy(10, 20), dummy(10, 24)], red=[dummy(100, 20)], on=["suppression"])
        battle.wound(0, "left-thigh", 1)
        assert battle[0].suppression > 0 == battle[1].suppression
        battle.knock_down(0)
        assert battle[1].suppression > 0
        battle.until(lambda: battle[1].suppression == 0)

    def test_it_drains_faster_with_mettle_and_good_cover(self):
        blue = [dummy(10, 10), dummy(10, 30, mettle=18), dummy(11.6, 51)]
        battle = field(
            blue=blue, red=[dummy(100, 20)], size=(120, 60), patches=[("wall", 12, 44, 2, 14)], on=["suppression"]
        )
        for number in range(3):
            battle.do(Hide(men=(number,))).wound(number, "left-thigh", 1)
        battle.run(5)
        assert battle[0].suppression > max(battle[1].suppression, battle[2].suppression)


class TestTheRightStrength:
    def chance(self, strength, weapon, metres=20):
        battle = field(
            blue=[man(10, 20, strength=strength, weapon=weapon)], red=[dummy(10 + metres, 20)], on=["strength"]
        )
        return battle.odds(0, 1).odds.hit

    def test_too_little_spoils_the_aim_and_too_much_on_a_small_weapon_costs_a_little(self):
        right = base().weapons["tokarev"].strength
        weak, suited, strong = (self.chance(strength, "tokarev") for strength in (3, right, 18))
        assert weak < strong < suited
        assert self.chance(18, "m16") == self.chance(M16.strength, "m16")

    def test_strength_never_adds_to_a_bullets_damage(self):
        def damage(strength):
            settings = TOUGH | SURE_SHOT | {"rules.damage.centring": 0}
            battle = field(
                blue=[man(10, 20, strength=strength)], red=[dummy(50, 20)], settings=settings, on=["strength"]
            )
            return [wound.damage for wound in of(Wounded, battle.run(30))]

        assert damage(18) == damage(M16.strength) != []

    @pytest.mark.parametrize(("handy", "heavy"), [("m4", "scarh"), ("p226", "deserteagle")])
    def test_an_average_soldier_does_better_in_a_close_duel_with_the_weapon_that_suits_him(self, handy, heavy):
        wins = Counter()
        for guns in ((handy, heavy), (heavy, handy)):
            blue, red = man(10, 20, weapon=guns[0]), man(24, 20, weapon=guns[1])
            for battle in field(blue=[blue], red=[red], preset="full", mods=("modern",)).seeds(75):
                battle.until(lambda: any(one.status != "fit" for one in battle.view().soldiers))  # noqa: B023
                wins.update(gun for number, gun in enumerate(guns) if battle[number].status == "fit")
        assert wins[handy] > wins[heavy]


class TestHandToHand:
    def test_his_score_is_half_his_agility_and_3_to_13_by_skill(self):
        assert RULES.melee.die == 20
        assert [RULES.melee.score(12, level) for level in (0, len(LEVELS) - 1)] == [6 + 3, 6 + 13]

    def test_the_attacker_has_to_roll_at_or_under_his_score(self):
        assert [roll for roll in range(1, 21) if RULES.melee.lands(13, roll, 0, 20)] == list(range(1, 14))

    def test_against_a_13_a_defender_of_15_needs_13_to_15(self):
        assert [roll for roll in range(1, 21) if not RULES.melee.lands(16, 13, 15, roll)] == [13, 14, 15]

    @pytest.mark.parametrize(
        ("strength", "swung", "die", "bonus"),
        [(10, False, 6, 0), (14, False, 6, 2), (14, True, 6, 4), (6, True, 6, -2), (18, True, 6, 6), (18, True, 8, 8)],
    )
    def test_strength_adds_half_its_excess_doubled_when_swung_up_to_the_dies_size(self, strength, swung, die, bonus):
        assert RULES.melee.bonus(Blade(name="", die=die, harm="cutting", swung=swung), strength - 10) == bonus

    def test_10_against_armour_2_pierces_for_16_and_cuts_for_12(self):
        assert [RULES.melee.through(10, 2, harm) for harm in ("piercing", "cutting", "crushing")] == [16, 12, 8]

    def test_on_the_field_a_strong_mans_bayonet_does_just_that(self):
        settings = TOUGH | {"blades.bayonet.die": 6, "armour.flakvest.protection": 2, "armour.flakvest.covers": PARTS}
        blue, red = man(20, 20, strength=18, blade="bayonet"), man(21, 20, armour=["flakvest"])
        battle = field(blue=[blue], red=[red], settings=settings, on=["melee", "armour"])
        damage = {wound.damage for wound in of(Wounded, battle.run(300), by=0, how="melee")}
        assert damage == {2 * (roll + 4 - 2) for roll in range(1, 7)}
