"""Each mistake gets one message, on its own line, with the fix."""

import pickle

import pytest

from content.samples import problems, write_mod
from defilade.content.loading import load_content
from defilade.content.problems import ContentError, Problem

# After each mistake's line comes what its message must say.
MANY = '''
[wepons.sten]                       #> found "wepons". Did you mean "weapons"?
name = "Sten"

[weapons.fal]
extends = "m41"                     #> found "m41". Did you mean "m14"?
name = "FAL"

[weapons.m16]
magazin = 30                        #> weapons.m16.magazin: expected a known key, found "magazin". Did you mean "magazine"?
spare = "plenty"                    #> weapons.m16.spare: expected a whole number of magazines, found "plenty".
reload = true                       #> expected a number, found true.
family = "riffle"                   #> found "riffle". Did you mean "rifle"?
ammunition = "565"                  #> expected an id from [ammunition], found "565". Did you mean "556"?
name = M16 rifle                    #> Text goes in quotes
bands = [
    50,
    -3,                             #> weapons.m16.bands[1]: expected more than 0 metres, found -3.
]
colour = [1, 2]                     #> weapons.m16.colour: expected a longer list, found [1, 2].

[weapons.copy]
extends = "m16"

[weapons.m61]                       #> did you mean to change weapons.m16?
magazine = 30

[weapons.m60]
weight = 4,5                        #> a point for decimals
noise = 1
noise = 2                           #> keep only one
name = “Pig”                        #> straight quotes
jam = 2                             #> expected at most 1, found 2.
bands = [50, 40]                    #> expected each range in metres to be longer

[weapons.sks                        #> A heading looks like
magazine = 10

[ammunition.556]
damage = "2d"                       #> expected dice such as 2d6+3, found "2d".

[armour.a]
extends = "b"
[armour.b]
extends = "a"                       #> it extends itself (a > b > a)

[roles.us-rifleman]
sidearm = "sten"
weapon = "m17"                      #> expected an id from [weapons], found "m17".
explosives = { frog = 1 }           #> Did you mean "frag"?
skills.firearms.rifle = "exprt"     #> Did you mean "expert"?
attributes = { strenght = 12 }      #> Did you mean "strength"?

[units.loop]
name = """two
lines"""
units = ["loop"]                    #> it contains itself (loop > loop)

[units.pair]
name = "Pair"
mem = ["us-medic"]                  #> Did you mean "men"?

[units.trio]
name = "Trio"
men = ["us-medic", "us-gunner"
units = ["us-sqad"]                 #> Did you mean "us-squad"?

[rules]
open_ground = "gras"                #> Did you mean "grass"?

[scenarios.raid]
name = "Raid"
map = "raid.tmx"                    #> there is no file "raid.tmx"
red = { units = [] }                #> scenarios.raid.red: expected faction, found no such key.
[scenarios.raid.blue]
faction = "us"
[[scenarios.raid.blue.units]]
unit = "us-squad"
[[scenarios.raid.blue.units]]
unit = "us-sqaud"                   #> scenarios.raid.blue.units[1].unit: expected an id from [units] or [roles]
'''.replace('"us-gunner"\n', '"us-gunner" #> close every quote and bracket\n')  # noqa: E501


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_one_run_reports_every_mistake_once_on_its_line(tmp_path, encoding):
    lines = [line.partition("#> ") for line in MANY.split("\n")]
    mod = write_mod(tmp_path / "a", files={"data.toml": "\r\n".join(line[0] for line in lines).encode(encoding)})
    expected = {number: line[2] for number, line in enumerate(lines, 1) if line[2]}
    found = problems(load_content, [mod])
    assert [problem.line for problem in found] == list(expected)
    for problem in found:
        assert problem.file == str(mod / "data.toml")
        assert expected[problem.line] in problem.message


def test_a_bad_manifest_does_not_hide_the_other_files(tmp_path):
    files = {"mod.toml": 'nmae = "a"\nformat = 2\n[weapons.m16]\nspare = 1', "more.toml": "magazine = 3"}
    found = problems(load_content, [write_mod(tmp_path / "a", "[weapons.m16]\nspare = -1", files=files)])
    wanted = ["0 or more", 'Did you mean "name"?', 'Add version = "1.0"', "later Defilade", "other .toml", "a heading"]
    assert len(found) == len(wanted)
    assert all(part in problem.message for part, problem in zip(wanted, found, strict=True))


def test_a_mistake_is_blamed_on_the_mod_that_made_it(tmp_path):
    first = write_mod(tmp_path / "a", "[weapons.m16]\nspare = -1")
    (problem,) = problems(load_content, [first, write_mod(tmp_path / "b", "\n[weapons.m16]\nmagazine = 3")])
    assert (problem.file, problem.line) == (str(first / "data.toml"), 2)


def test_messages_carry_no_control_characters(tmp_path):
    found = problems(load_content, [write_mod(tmp_path / "a", '[weapons.m16]\n"\\u001b[2J" = 1\nfamily = "\\u009b"')])
    assert [str(problem).isprintable() for problem in found] == [True, True]


def test_the_error_comes_back_whole_from_a_worker():
    error = pickle.loads(pickle.dumps(ContentError([Problem("a.toml", 3, "wrong"), Problem("--set", None, "too")])))
    assert str(error) == "--set: too\na.toml:3: wrong"
