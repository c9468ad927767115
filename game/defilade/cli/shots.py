"""`odds`."""

from collections.abc import Sequence
from pathlib import Path

from defilade.cli.output import deliver, note, say, say_json, say_table
from defilade.content.catalogue import Content
from defilade.content.mods.tidying import word
from defilade.errors import DefiladeError
from defilade.lab.shots import odds
from defilade.records.writing import check_writable, write_file

_POINTS = 400
_FAINT = 0.01  # a chance past which a curve is not worth its width


def itemise(
    content: Content, weapon: str, skill: str, metres: float, *, still: bool, hurry: int, scope: float | None,
    as_json: bool,
) -> None:  # fmt: skip
    found = odds(weapon, skill, metres, still=still, hurry=hurry, scope=scope, content=content)
    if as_json:
        say_json({"hit": found.hit, "critical": found.critical, "terms": [term._asdict() for term in found.terms]})
        return
    say_table(("Term", "Average"), [(term.name, f"{term.value:+g}") for term in found.terms])
    say(f"\nHit {found.hit:.1%}, critical {found.critical:.1%}.")


def plot(
    path: str, content: Content, weapons: Sequence[str], skills: Sequence[str], farthest: float | None, *, still: bool,
    hurry: int, scope: float | None, as_json: bool,
) -> None:  # fmt: skip
    form = Path(path).suffix.lower()[1:]
    if form not in ("png", "svg", "pdf"):
        raise DefiladeError(f"{path}: expected a picture's name. End it in .png, .svg or .pdf.")
    check_writable(path)
    weapons, skills = list(dict.fromkeys(map(word, weapons))), list(dict.fromkeys(map(word, skills)))

    def hit(weapon: str, skill: str, metres: float) -> float:
        return odds(weapon, skill, metres, still=still, hurry=hurry, scope=scope, content=content).hit

    def best(metres: float) -> float:
        return max(hit(weapon, skill, metres) for weapon in weapons for skill in skills)

    best(farthest or 0)  # refuses a bad name or number
    if not farthest:
        reach = max(content.weapons[weapon].bands[-1] for weapon in weapons)
        marks = [reach * step / 20 for step in range(1, 21)]
        farthest = next((metres for metres in marks if best(metres) < _FAINT), reach)
    ranges = [farthest * step / _POINTS for step in range(_POINTS + 1)]
    curves = {weapon: {skill: [hit(weapon, skill, at) for at in ranges] for skill in skills} for weapon in weapons}
    title = f"One shot at a standing, {'still' if still else 'walking'} man in daylight"
    title += ", aimed with care" if hurry < 0 else f", hurried by {hurry}" if hurry else ""
    title += f", through a {scope:g}× scope" if scope else ""
    names = [" ".join(filter(str.isprintable, content.weapons[weapon].name.split()))[:40] for weapon in weapons]
    labels = [name if names.count(name) == 1 else f"{name} ({key})" for name, key in zip(names, weapons, strict=True)]
    from defilade.lab import charts  # matplotlib is slow to import

    def draw() -> None:
        with charts.style():
            figure = charts.odds(title, ranges, dict(zip(labels, curves.values(), strict=True)))
            write_file(path, charts.picture(figure, form))
        note(f"Wrote {path}.")

    listed = [{"weapon": key, "skill": skill, "hit": curves[key][skill]} for key in weapons for skill in skills]
    deliver(draw, lambda: say_json({"ranges": ranges, "curves": listed}) if as_json else None)
