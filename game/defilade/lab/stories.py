"""What a report needs of one battle, beyond its result. Gathering it changes nothing in the battle."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from defilade.battle import Match
from defilade.rules.definition import SIDES, Side
from defilade.sim.interface.events import Event, Fired, Wounded
from defilade.sim.interface.views import View

GLANCE = 16  # ticks between looks at where the men are
CELL = 2.0  # metres across a cell of a heat map

Places = Counter[tuple[Side, int, int]]  # by side, row and column


@dataclass(slots=True)
class Story:
    out: list[tuple[float, int, int]] = field(default_factory=list)  # seconds, then blue's and red's casualties
    went: Places = field(default_factory=Counter)
    fired: Places = field(default_factory=Counter)
    fell: Places = field(default_factory=Counter)
    parts: Counter[str] = field(default_factory=Counter)
    # By the id of a weapon, an explosive or a blade. A man who falls counts for the last one that wounded him.
    rounds: Counter[str] = field(default_factory=Counter)
    wounds: Counter[str] = field(default_factory=Counter)
    felled: Counter[str] = field(default_factory=Counter)
    shots: Counter[tuple[str, float]] = field(default_factory=Counter)  # aimed ones, by weapon and chance
    hits: Counter[tuple[str, float]] = field(default_factory=Counter)


def witness(match: Match) -> Story:
    """Fights it to its end."""
    story, causes, content = Story(), dict[int, str](), match.setup.content
    view = _glance(story, match)
    while not match.result:
        _hear(story, match.step(), causes)
        if match.result or match.tick % GLANCE == 0:
            view = _glance(story, match)
    for man in view.soldiers:
        if man.status in ("down", "dead"):
            story.fell[_cell(man.side, man.x, man.y)] += 1
            if man.id in causes:
                story.felled[causes[man.id]] += 1
    shells = {weapon: content.ammunition[content.weapons[weapon].ammunition].explosive for weapon in story.rounds}
    for weapon, shell in shells.items():  # a launcher's wounds are its shell's, unless another fires the same
        if shell and list(shells.values()).count(shell) == 1:
            for counter in (story.wounds, story.felled):
                counter[weapon] += counter.pop(shell, 0)
    return story


def _hear(story: Story, events: Iterable[Event], causes: dict[int, str]) -> None:
    for event in events:
        if isinstance(event, Fired):
            story.rounds[event.weapon] += 1
            story.fired[_cell(event.side, *event.start)] += 1
            if event.chance is not None:
                shot = event.weapon, round(event.chance, 3)
                story.shots[shot] += 1
                story.hits[shot] += event.hit
        elif isinstance(event, Wounded):
            story.parts[event.part] += 1
            story.wounds[event.cause] += 1
            causes[event.man] = event.cause


def _glance(story: Story, match: Match) -> View:
    view = match.view(None)
    story.went.update(_cell(man.side, man.x, man.y) for man in view.soldiers if man.status == "fit")
    blue, red = (match.tally(side).casualties for side in SIDES)
    story.out.append((match.tick * match.setup.content.rules.time.tick, blue, red))
    return view


def _cell(side: Side, x: float, y: float) -> tuple[Side, int, int]:
    return side, int(y / CELL), int(x / CELL)
