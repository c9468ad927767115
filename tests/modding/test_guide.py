"""docs/modding.md, followed from top to bottom."""

import re
import shlex
import shutil
from pathlib import Path

from content.samples import layer, run_tiled, saved, tmx
from defilade.content import limits
from defilade.content.loading import load_content
from defilade.content.setups import load_setup
from defilade.ui import launch

GUIDE = (Path(__file__).parents[2] / "docs" / "modding.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```$", GUIDE, re.DOTALL | re.MULTILINE)


def write(text):
    path = Path(re.match(r"(?:#|<!--) (\S+)", text)[1])
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")


def write_files(before):
    for language, text in BLOCKS:
        if before in text:
            return
        if language != "console":
            write(text)


def test_every_example_works_and_prints_what_the_guide_shows(defilade, monkeypatch):
    played = []
    monkeypatch.setattr(launch, "play", lambda make_match, *_, **__: played.append(make_match().step()))
    for language, text in BLOCKS:
        if language != "console":
            write(text)
            continue
        for example in text.split("$ ")[1:]:
            command, *shown = example.splitlines()
            program, *words = shlex.split(command)
            if program == "tiled":
                if shutil.which("tiled"):  # it opens the map, and saves it as it would for a modder
                    run_tiled("tiled", "--export-map", "tmx", *words, *words)
                continue
            code, printed = defilade(*words)
            assert (program, code) == ("defilade", int("\nerror: " in example)), f"{command}\n{printed}"
            for line in shown:
                pattern = ".*".join(map(re.escape, line.split("...")))
                assert re.search(f"^{pattern}", printed.replace("\\", "/"), re.MULTILINE), f"{line}\n{printed}"
    assert len(played) == GUIDE.count("$ defilade play") > 0


def test_the_examples_mean_what_the_guide_says(defilade):
    defilade("new", "mod", "mymod")
    write_files(before="oops.toml")
    base, content = load_content(), load_content(["mymod"], {"weapons.m14.magazine": 25})
    assert content.weapons["stoner"].bands == base.weapons["m16"].bands
    assert content.roles["us-rifleman"].weapon == "stoner"
    grenadier = content.roles["us-grenadier"]
    assert grenadier.explosives == base.roles["us-grenadier"].explosives | {"frag": 4}
    assert (grenadier.armour, grenadier.sidearm, content.rules.on.fatigue) == (("helmet",), None, False)
    assert (content.weapons["m21"].magazine, content.weapons["fal"].magazine) == (25, 20)

    field = saved(Path("mymod"), tmx(layer([[1] * 16] * 16), tileset='<tileset firstgid="1" source="crops.tsx"/>'))
    battle_map = load_setup(field, content).map
    assert (battle_map.legend[battle_map.kinds[0, 0]], battle_map.art) == ("cane", b"")
    assert defilade("render", field, "--mod", "mymod", "-o", "cane.png")[0] == 0


def test_the_guide_gives_the_real_limits():
    table = GUIDE.partition("## Limits")[2]
    counts = limits.MOST_TILES_A_SIDE, limits.MOST_SOLDIERS, limits.MOST_DEPTH, limits.MOST_FILES, limits.MOST_PROBLEMS
    counts += limits.MOST_TRAPS, limits.MOST_DENSITY, limits.MOST_CORNERS
    sizes = limits.MOST_UNPACKED, limits.MOST_TOML, limits.MOST_TILED
    for figure in [f" {count:,} " for count in counts] + [f"| {size // limits.MB} MB |" for size in sizes]:
        assert figure in table
