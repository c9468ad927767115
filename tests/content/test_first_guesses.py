"""What a modder types before he has read the reference works, or is answered."""

import pytest

from content.samples import write_mod
from defilade.content.checking import check
from defilade.content.loading import with_settings
from defilade.content.tunables import value_at
from defilade.sim.scripts import script_mistakes

NO = "The game has no such thing"
EVENTS = "[[scenarios.ID.events]] with `when` and `do`"


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("weapons.m14.clip", "en-bloc"),
        ("weapons.m60.tripod", True),
        ("weapons.m60.barrel_change", 250),
        ("weapons.shotgun.pellets", 9),
        ("weapons.m79.family", "mortar"),
        ("weapons.m79.min_range", 90),
        ("weapons.m79.indirect", True),
    ],
)
def test_it_works(base, key, value):
    assert value_at(with_settings(base, {key: value}), key) == value


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("weapons.m14.muzzle_velocity = 853", NO),
        ("weapons.m14.reload = 2.5", 'write "2.5 s"'),
        ('weapons.mosin.action = "bolt-action"', 'Did you mean "bolt"?'),
        ("weapons.mosin.bolt = 7", "Write `cycle`"),
        ("weapons.m60.rate = 1200", 'write "1200 rpm"'),
        ('weapons.m16.family = "flamethrower"', NO),
        ("weapons.m79.bands = [1800, 900, 400]", "Write [400, 900, 1800]."),
        ("ammunition.556.penetration = 12", "`resistance` is less than its `damage`"),
        ("explosives.smoke.fire = 5", NO),
        ('uniforms.black.hat = "stahlhelm"', 'Write "helmet"'),
        ('uniforms.black.shirt = "#5d6b5a"', "[93, 107, 90]"),
        ("uniforms.black.camouflage = { gren = 2 }", 'Did you mean "green"?'),
        ("terrain.hut.floors = 2", NO),
        ('terrain.hut.look.roof = "slate"', 'Write "tiles"'),
        ('vehicles.halftrack.name = "Sd.Kfz. 251"', NO),
        ('roles.us-rifleman.weapons = ["m14", "m79"]', "`weapon` and `sidearm`"),
        ('roles.us-rifleman.skills = { "firearms.rifel" = "expert" }', 'Did you mean "firearms.rifle"?'),
        ('scenarios.hamlet.next = "ford"', "Use [campaigns.ID] with stages"),
        ('campaigns.normandy.scenarios = ["hamlet"]', "Use [campaigns.ID] with stages"),
        ('scenarios.hamlet.triggers = [{ when = "objective", message = "Ours" }]', EVENTS),
        ('scenarios.hamlet.blue.units = [{ unit = "us-squad", arrives = 180 }]', 'kind = "arrive"'),
        ('scenarios.hamlet.blue.script = [{ order = { kind = "message", text = "Hello" } }]', 'kind = "say"'),
        ('scenarios.hamlet.blue.script = [{ order = { kind = "halt" }, when = "objective" }]', EVENTS),
        ("traits.scout.shot = 2", "[traits.scout.modifiers.ID], with `name`, `affects`, `value` and `when`"),
        ("rules.shot.uphill_night = -2", "[modifiers.ID], with `name`, `affects`, `value` and `when`"),
        ('scenarios.ford.events = [{ when.seconds = 180, do = [{ kind = "flag", name = "a" }] }]', "{ least = 180 }"),
        ("rules.shot.stil = 2", 'Did you mean "still"?'),
        ("rules.damage.parts.groin.area = 3", NO),
        ("rules.conditions.weather.snow.density = 0.01", NO),
        ("rules.bodies.mine.die = 6", NO),
        ("weapons.m16.indirect = true", "its round does not burst"),
        ('weapons.m16.launcher = "m60"', "m60 fires nothing that bursts"),
        ('weapons.m79.flight = "3 s"', "only an `indirect` weapon"),
        ('weapons.m79.family = "mortar"', "Add indirect = true"),
        ("weapons.m79.pellets = 9", "has no pellets"),
    ],
)
def test_it_is_answered(tmp_path, line, answer):
    report = check(write_mod(tmp_path / "mod", line), lints=[script_mistakes])
    said = [problem.message for problem in (*report.errors, *report.warnings)]
    assert any(answer in message for message in said), said
