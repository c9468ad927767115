"""`check`."""

import typer

from defilade.cli import options
from defilade.cli.exit_codes import BAD_INPUT
from defilade.cli.options import Words
from defilade.cli.output import say, say_json
from defilade.content import checking
from defilade.content.problems import ContentError
from defilade.paint import fonts
from defilade.sim.scripts import script_mistakes, trial_start


def check(path: str, mods: Words, settings: Words, as_json: bool) -> None:
    try:
        given = options.read_settings(settings)
        report = checking.check(path, mods or (), given, [script_mistakes], fonts.missing, trial_start)
    except ContentError as error:
        report = checking.Report(error.problems, ())
    if as_json:
        say_json(report.as_json())
    else:
        found = {"error": report.errors, "warning": report.warnings}
        for kind, problems in found.items():
            for problem in problems:
                say(f"{kind}: {problem}")
        if size := report.map:
            say(f"The map is {size.width}×{size.height} tiles, with {size.objects:,} objects.")
        say(", ".join(f"{len(some)} {kind}{'s' * (len(some) != 1)}" for kind, some in found.items()) + ".")
    if report.errors:
        raise typer.Exit(BAD_INPUT)
