"""What the AI has decided. This is all of its memory, and what the overlay shows."""

from dataclasses import dataclass, field
from typing import Literal

from defilade.rules.definition import Point

Posture = Literal["seize", "attack", "defend", "pursue", "search", "exit"]
Phase = Literal["deploy", "soften", "assault", "clear"]
Role = Literal["cover", "fix", "flank", "assault", "search", "hold", "reserve", "pursue", "exit"]


@dataclass(slots=True)
class Task:
    role: Role
    place: Point
    toward: Point
    reason: str
    since: int
    arrived: bool = False
    busy: int = 0  # when it last had something to shoot at, or was given something to do


@dataclass(slots=True)
class Plan:
    posture: Posture | None = None
    phase: Phase = "deploy"
    since: int = 0  # when the phase began
    objective: int = 0
    safe_until: int | None = None  # the enemy cannot have won the objective before this tick
    fought: int = 0  # when it last saw the enemy, or lost a man
    fallen: dict[int, int] = field(default_factory=dict)  # when it lost each of its men
    tasks: dict[str, Task] = field(default_factory=dict)  # by team
    garrisons: dict[str, int] = field(default_factory=dict)  # the objective of each team that is left to guard one
    searched: list[Point] = field(default_factory=list)
    done: dict[str, int] = field(default_factory=dict)  # when it last did a thing that must not be repeated at once

    def begin(self, phase: Phase, tick: int) -> None:
        self.phase, self.since = phase, tick
