"""Every command and its options. The work is in the modules beside this one."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from defilade.cli import options
from defilade.cli.options import AsJson, BattleName, BattleOrSave, Levels, Mods, Seed, Settings, Words, read_path
from defilade.cli.output import say

_PLAIN = {"help_option_names": ["-h", "--help"]}
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, context_settings=_PLAIN)
new = typer.Typer(help="Make a mod or a map to start from.")
app.add_typer(new, name="new")
campaign = typer.Typer(help="Start a campaign, have the AI play it, or see how it stands.")
app.add_typer(campaign, name="campaign")
_CampaignFile = Annotated[str, Argument(metavar="FILE", callback=read_path, help="The campaign's file.")]


@contextmanager
def _for_good() -> Iterator[None]:
    """Looking for garbage among modules as they are imported takes a quarter of the time, and finds little."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@app.callback(invoke_without_command=True)
def game(
    context: typer.Context,
    mods: Mods = None,
    settings: Settings = None,
    version: Annotated[bool, Option("--version", help="Print the release.")] = False,
) -> None:
    """Infantry tactics in real time with pause. With no command, it opens the game."""
    if version:
        from importlib import metadata

        say(f"defilade {metadata.version('defilade')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        with _for_good():
            content = options.read_content(mods, settings)
            from defilade.ui.launch import Source, open_title

        open_title(content, source=Source(tuple(mods or ()), options.read_settings(settings), None))
    elif mods or settings:
        raise typer.BadParameter(f"put --mod and --set after `{context.invoked_subcommand}`.")


@app.command()
def play(
    battle: BattleOrSave,
    side: Annotated[str | None, Option(metavar="blue|red", help="The side that you command.")] = None,
    seed: Seed = None,
    ai: Levels = None,
    mods: Mods = None,
    settings: Settings = None,
) -> None:
    """Go straight into a battle."""
    with _for_good():
        from defilade.cli import battles

    wanted = battles.Wanted(battle, seed, options.read_levels(ai), None, mods, settings)
    battles.play(wanted, None if side is None else options.read_side(side))


@app.command()
def sim(
    battle: BattleOrSave,
    seed: Seed = None,
    ai: Levels = None,
    soldiers: Annotated[int | None, Option(metavar="N", help="The total of both sides.")] = None,
    until_tick: Annotated[int | None, Option(metavar="N", min=0, help="Stop there, counted from the start.")] = None,
    save: Annotated[str | None, Option(metavar="FILE", callback=read_path, help="Write a save where it stops.")] = None,
    record: Annotated[str | None, Option(metavar="FILE", callback=read_path, help="Write a replay.")] = None,
    mods: Mods = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Fight one battle with no window."""
    from defilade.cli import battles

    wanted = battles.Wanted(battle, seed, options.read_levels(ai), options.read_soldiers(soldiers), mods, settings)
    battles.sim(wanted, until_tick, save, record, as_json)


@app.command()
def replay(
    file: Annotated[str, Argument(metavar="FILE", callback=read_path, help="A replay.")],
    verify: Annotated[bool, Option("--verify", help="Fight it again, and name the first tick that differs.")] = False,
) -> None:
    """Watch a replay, or verify it."""
    from defilade.cli import battles

    (battles.verify if verify else battles.watch)(file)


@app.command()
def odds(
    weapons: Annotated[list[str], Option("--weapon", metavar="ID", help="See `defilade list weapons`.")],
    skills: Annotated[
        list[str],
        Option("--skill", metavar="LEVEL", help="unskilled, skilled, professional, expert, master or legendary."),
    ],
    metres: Annotated[float | None, Option("--range", metavar="M", help="In metres; in a plot, the farthest.")] = None,
    still: Annotated[bool, Option("--still", help="The target is not moving.")] = False,
    hurry: Annotated[int, Option(metavar="N", help="Steps of hurry; -1 is careful aim.")] = 0,
    scope: Annotated[float | None, Option(metavar="X", help="Magnification, in place of the weapon's own.")] = None,
    plot: Annotated[
        str | None,
        Option(
            metavar="FILE.png", callback=read_path, help="Plot hit chance against range, for each --weapon and --skill."
        ),
    ] = None,
    mods: Mods = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Itemise the odds of one shot at a standing, walking man in daylight."""
    weapons, skills = ([name for text in texts for name in text.split(",")] for texts in (weapons, skills))
    from defilade.cli import shots

    if plot is not None:
        content = options.read_content(mods, settings)
        shots.plot(plot, content, weapons, skills, metres, still=still, hurry=hurry, scope=scope, as_json=as_json)
    elif metres is None or len(weapons) + len(skills) > 2:
        raise typer.BadParameter("give one --weapon, one --skill and a --range, or else add --plot FILE.png.")
    else:
        content = options.read_content(mods, settings)
        shots.itemise(content, weapons[0], skills[0], metres, still=still, hurry=hurry, scope=scope, as_json=as_json)


class _Lab(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """typer has no option whose value may be left out."""
        for index, (word, following) in enumerate(zip(args, [*args[1:], "-"], strict=False)):
            if word == "--sensitivity" and following.startswith("-"):
                args[index] = "--sensitivity="
        return super().parse_args(ctx, args)


@app.command(cls=_Lab)
def lab(
    battle: BattleName,
    runs: Annotated[
        int | None,
        Option(metavar="N", min=1, max=10**9, help="Battles for each variant; with --solve or --sensitivity, in all."),
    ] = None,
    seed: Seed = None,
    ai: Levels = None,
    vary: Annotated[
        Words,
        Option(
            metavar="KEY=A,B",
            help="Values to compare, a range such as 0..6:2, or mod=none,PATH. Repeated, it gives the product.",
        ),
    ] = None,
    solve: Annotated[
        str | None, Option(metavar="KEY=LOW..HIGH", help="Find the value that makes the battle even.")
    ] = None,
    sensitivity: Annotated[
        str | None, Option(metavar="[PREFIX]", help="Find which numbers matter, of those whose keys start so.")
    ] = None,
    target: Annotated[
        str | None,
        Option(metavar="MEASURE=N", help="What --solve aims at (blue_wins=0.5), or the figure for --sensitivity."),
    ] = None,
    jobs: Annotated[int | None, Option(metavar="N", min=1, max=1024, help="Processes; by default one a core.")] = None,
    scheduler: Annotated[str | None, Option(metavar="URL", help="Fight them on that Dask cluster.")] = None,
    report: Annotated[
        str | None, Option(metavar="FILE.html", callback=read_path, help="Write a page with plots and maps.")
    ] = None,
    csv: Annotated[str | None, Option(metavar="FILE", callback=read_path, help="Write a row for each battle.")] = None,
    mods: Mods = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Fight many battles, on seeds N, N+1..., to compare rules, solve for a value or find what matters."""
    from defilade.cli import batches, questions
    from defilade.lab import screening, solving
    from defilade.lab.reproducing import Request

    given = {"--vary": vary or None, "--solve": solve, "--sensitivity": sensitivity}
    if len(asked := [name for name, value in given.items() if value is not None]) > 1:
        raise typer.BadParameter(f"{' and '.join(asked)} are different questions. Ask one at a time.")
    usual = solving.RUNS if solve is not None else screening.RUNS if sensitivity is not None else None
    if target is not None and not usual:
        raise typer.BadParameter("--target goes with --solve or --sensitivity. Add one, or leave it out.")
    if not (runs := runs or usual):
        raise typer.BadParameter("say how many battles each variant gets, as in --runs 100.")
    request = Request(
        battle, range(seed or 0, (seed or 0) + runs), options.read_levels(ai), mods or (),
        options.read_settings(settings), options.read_variations(vary), solve, sensitivity, target,
    )  # fmt: skip
    (questions if usual else batches).run(request, jobs, scheduler, batches.Outputs(csv, report, as_json))


@app.command()
def check(
    path: Annotated[str, Argument(metavar="PATH", callback=read_path, help="A mod, a scenario or a Tiled map.")],
    mods: Mods = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Find every mistake in a mod, a scenario or a map."""
    from defilade.cli import checks

    checks.check(path, mods, settings, as_json)


@app.command()
def render(
    battle: BattleName,
    output: Annotated[
        str, Option("-o", "--output", metavar="FILE.png", callback=read_path, help="The picture to write.")
    ],
    overlay: Annotated[str | None, Option(metavar="cover|sight|walk", help="What the ground does.")] = None,
    mods: Mods = None,
    settings: Settings = None,
) -> None:
    """Draw a map, with no window."""
    from defilade.cli import pictures

    if overlay is not None and overlay.lower() not in pictures.OVERLAYS:
        raise typer.BadParameter(f"expected cover, sight or walk, found {overlay!r}.", param_hint="--overlay")
    pictures.render(options.read_setup(battle, mods, settings), output, overlay and overlay.lower())


@app.command("list")
def list_(
    kind: Annotated[
        str | None, Argument(metavar="KIND", help="scenarios, campaigns, weapons, terrain, rules or mods.")
    ] = None,
    mods: Mods = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """List scenarios, campaigns, weapons, terrain, rules and mods."""
    from defilade.cli import listings

    if kind is not None and kind.lower() not in listings.KINDS:
        raise typer.BadParameter(f"expected one of {', '.join(listings.KINDS)}, found {kind!r}.", param_hint="KIND")
    listings.show(options.read_content(mods, settings), kind and kind.lower(), as_json)


@new.command("mod")
def new_mod(folder: Annotated[str, Argument(metavar="DIR", callback=read_path, help="A new or empty folder.")]) -> None:
    """Make a working mod, with a weapon, a scenario and a map."""
    from defilade.cli import starters

    starters.new_mod(folder)


@new.command("map")
def new_map(
    file: Annotated[str, Argument(metavar="FILE.tmx", callback=read_path, help="The map to write.")],
    size: Annotated[str, Option(metavar="WxH", help="In tiles, which are 2 m across.")] = "128x96",
    seed: Seed = None,
    blank: Annotated[bool, Option("--blank", help="Open ground, in place of generated country.")] = False,
    mods: Mods = None,
    settings: Settings = None,
) -> None:
    """Make a generated or blank map, ready for Tiled and for play."""
    from defilade.cli import starters

    starters.new_map(file, size, seed, blank, options.read_content(mods, settings), mods or ())


@campaign.command("new")
def new_campaign(
    file: _CampaignFile,
    name: Annotated[str | None, Option("--campaign", metavar="ID", help="See `defilade list campaigns`.")] = None,
    side: Annotated[str | None, Option(metavar="blue|red", help="The side that you command.")] = None,
    seed: Seed = None,
    mods: Mods = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Start one, in a new file."""
    from defilade.cli import campaigns

    played = None if side is None else options.read_side(side)
    campaigns.new(file, options.read_content(mods, settings), name, played, seed, as_json)


@campaign.command()
def auto(
    file: _CampaignFile,
    stages: Annotated[int | None, Option(metavar="N", min=0, help="So many more; by default, to the end.")] = None,
    ai: Annotated[str, Option(metavar="LEVEL", help="Who leads your men: green, regular or veteran.")] = "regular",
    as_json: AsJson = False,
) -> None:
    """Have the AI make the choices and fight the battles."""
    from defilade.cli import campaigns

    campaigns.auto(file, stages, options.read_level(ai), as_json)


@campaign.command()
def show(file: _CampaignFile, as_json: AsJson = False) -> None:
    """Print how it stands."""
    from defilade.cli import campaigns

    campaigns.show(file, as_json)
