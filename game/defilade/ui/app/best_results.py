"""The player's best result on each side of each scenario, in a file of its own."""

import json
from itertools import count
from pathlib import Path
from typing import Any

from defilade import folders
from defilade.content.limits import MB
from defilade.content.scenario import Scenario
from defilade.errors import DefiladeError
from defilade.records.writing import exclusively, write_file
from defilade.rules.definition import SIDES, Side

FORMAT = 1
# The worst first.
VERDICTS = (
    "Decisive defeat", "Clear defeat", "Marginal defeat", "Draw",
    "Marginal victory", "Clear victory", "Decisive victory",
)  # fmt: skip


def path() -> Path:
    return folders.settings() / "results.json"


class BestResults:
    """As the file stood when this was made. Whatever cannot be read counts as never fought."""

    def __init__(self) -> None:
        self._stored = _read() or {"best": {}}

    def of(self, scenario: Scenario) -> dict[Side, str]:
        entry = self._stored["best"].get(_key(scenario))
        return {side: entry[side] for side in SIDES if isinstance(entry, dict) and entry.get(side) in VERDICTS}


def record(scenario: Scenario, side: Side, verdict: str) -> None:
    """If it beats the last. Raises DefiladeError if it cannot be written."""
    with exclusively():
        known = BestResults().of(scenario)
        if verdict not in VERDICTS or (side in known and VERDICTS.index(verdict) <= VERDICTS.index(known[side])):
            return
        if (stored := _read()) is None:
            _set_aside()
            stored = {"format": FORMAT, "best": {}}
        stored["best"][_key(scenario)] = known | {side: verdict}
        write_file(path(), (json.dumps(stored, indent=2) + "\n").encode())


def _key(scenario: Scenario) -> str:
    """A save knows these, but not the scenario's id."""
    return ", ".join(filter(None, (scenario.name, scenario.place)))


def _read() -> dict[str, Any] | None:
    try:
        with path().open("rb") as file:
            stored = json.loads(file.read(MB))
    except (OSError, ValueError, RecursionError):
        return None
    sound = isinstance(stored, dict) and stored.get("format") == FORMAT and isinstance(stored.get("best"), dict)
    return stored if sound else None


def _set_aside() -> None:
    """A file that is damaged, or of a later format, is never written over."""
    names = (path().with_name(f"results.old-{copy}.json") for copy in count(1))
    try:
        if path().exists():
            path().rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise DefiladeError(f"Cannot keep the result in {path()}: {error.strerror}.") from None
