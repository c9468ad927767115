"""Mistakes in content, each with its place and its fix."""

import json
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches

from defilade.content.limits import MOST_PROBLEMS
from defilade.errors import DefiladeError

_MOST_LISTED = 16
_ROUGHLY = 0.6  # how alike two names are spelt, from 0 to 1


@dataclass(frozen=True, slots=True)
class Problem:
    """`message` names the key, what was expected, what was found and the fix. `line` is None where there is none."""

    file: str
    line: int | None
    message: str

    def __post_init__(self) -> None:
        """Both quote a stranger's files, and go to a terminal."""
        object.__setattr__(self, "file", _printable(self.file))
        object.__setattr__(self, "message", _printable(self.message))

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else f"{self.file}: {self.message}"


class ContentError(DefiladeError):
    """Every mistake that one reading found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = ordered(problems)
        super().__init__(self.problems)  # so that it survives pickling, on its way back from a worker

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class ContentWarning(UserWarning):
    """Something that does not stop content from loading."""


_collected: ContextVar[list[Problem] | None] = ContextVar("collected", default=None)


def warn(problem: Problem) -> None:
    if (collected := _collected.get()) is None:
        warnings.warn(str(problem), ContentWarning, stacklevel=2)
    else:
        collected.append(problem)


@contextmanager
def collecting_warnings(found: list[Problem]) -> Iterator[None]:
    """For this thread alone, which `warnings.catch_warnings` cannot do."""
    token = _collected.set(found)
    try:
        yield
    finally:
        _collected.reset(token)


def note(problems: list[Problem], problem: Problem) -> None:
    """Add one to the list, and give up if that makes too many."""
    problems.append(problem)
    if len(problems) >= MOST_PROBLEMS:
        raise ContentError([*problems, Problem(problem.file, None, "reading stopped here. Fix these, and try again.")])


def ordered(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Each once, by file and line."""
    return tuple(sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line or 0)))


def refusal(file: object, line: int | None, message: str) -> ContentError:
    return ContentError([Problem(str(file), line, message)])


def nearest(word: str, names: Iterable[str], likeness: float = _ROUGHLY) -> str | None:
    """A higher `likeness` finds only slips of spelling."""
    word, spelt = word[:80].lower(), {name.lower(): name for name in list(names)[:2000]}
    shuffled = [name for name in spelt if sorted(name) == sorted(word)]  # difflib is poor at m61 for m16
    close = [name for name in get_close_matches(word, spelt, n=8, cutoff=likeness) if _differs_by_a_slip(word, name)]
    slips = [name for name in close if SequenceMatcher(None, word, name).ratio() >= 0.85]
    within = [name for name in spelt if likeness <= _ROUGHLY and set() < set(_words(name)) < set(_words(word))]
    within = [name for name in within if not any(set(_words(name)) < set(_words(other)) for other in within)]
    return next((spelt[name] for name in shuffled or slips or within * (len(within) == 1) or close), None)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name)


def _differs_by_a_slip(word: str, name: str) -> bool:
    """A word that they share does not make the rest alike: "lever-action" is no slip for "double-action"."""
    ours, theirs = _words(word), _words(name)
    left, right = "".join(it for it in ours if it not in theirs), "".join(it for it in theirs if it not in ours)
    return not (left and right) or len(left + right) <= 4 or SequenceMatcher(None, left, right).ratio() >= _ROUGHLY


def suggestion(word: object, names: Iterable[str]) -> str:
    """A sentence with the nearest valid name, or else the choice."""
    names = list(names)
    if (near := nearest(str(word), names)) is not None:
        return f'Did you mean "{near}"?'
    if not names:
        return "None is defined."
    ranked = names
    if len(names) > _MOST_LISTED:
        ranked = get_close_matches(str(word)[:80], names[:2000], n=_MOST_LISTED, cutoff=0)
    more = f" and {len(names) - len(ranked)} more" if len(names) > len(ranked) else ""
    return f"Choose from {', '.join(ranked)}{more}."


def shown(value: object) -> str:
    """A value as a modder would write it: and short."""
    if isinstance(value, dict):
        return "a table"
    try:
        text = json.dumps(value, ensure_ascii=False, default=str)
    except (TypeError, ValueError):
        return "something unreadable"
    return text if len(text) <= 80 else text[:77] + "..."


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
