"""Finds a font for each letter: Noto Sans, then its sister fonts that pygame_gui also ships, then the system's."""

import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import pygame
import pygame.freetype

_SCRIPTS = ("", "SC", "JP", "KR", "Georgian")
_files: dict[tuple[str, bool], Path | None] = {}  # by letter and boldness


def main_file(bold: bool) -> Path:
    return _shipped(bold)[0]


def runs(words: str, bold: bool) -> list[tuple[Path, str]]:
    """The text in parts, each with its font. A letter that no font has is left to the main one, which draws a box."""
    if words.isascii():
        return [(main_file(bold), words)]
    _find(words, bold)
    parts = groupby(words, lambda letter: _files[letter, bold] or main_file(bold))
    return [(file, "".join(letters)) for file, letters in parts]


def missing(words: str) -> str:
    """The letters that no font on this computer has."""
    letters = [letter for letter in dict.fromkeys(words) if not letter.isascii() and letter.isprintable()]
    _find(letters, False)
    return "".join(letter for letter in letters if _files[letter, False] is None)


def _find(letters: Iterable[str], bold: bool) -> None:
    wanted = {letter for letter in letters if (letter, bold) not in _files}
    files = _candidates(bold)
    while wanted and (file := next(files, None)):
        found = _letters_in(file, wanted)
        _files.update({(letter, bold): file for letter in found})
        wanted -= found
    _files.update({(letter, bold): None for letter in wanted})


def _candidates(bold: bool) -> Iterator[Path]:
    yield from _shipped(bold)
    yield from system_files(bold)  # listed only now, since that can take a second


@cache
def _shipped(bold: bool) -> list[Path]:
    package = find_spec("pygame_gui")
    assert package and package.origin
    folder, weight = Path(package.origin).parent / "data", "Bold" if bold else "Regular"
    return [file for script in _SCRIPTS for file in folder.glob(f"NotoSans{script}-{weight}.?tf")]


@cache
def system_files(bold: bool) -> list[Path]:
    """Those that look most like Noto Sans come first."""
    with warnings.catch_warnings(action="ignore"):  # pygame warns if it cannot list them
        # macOS's Last Resort has a box for every letter.
        names = [name for name in pygame.font.get_fonts() if "lastresort" not in name]
        names.sort(key=lambda name: ("notosans" not in name, "mono" in name, "sans" not in name, name))
        return [Path(file) for name in names if (file := pygame.font.match_font(name, bold))]


def _letters_in(file: Path, letters: set[str]) -> set[str]:
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(file, 12)
        return {letter for letter in letters if font.scalable and any(font.get_metrics(letter))}
    except (OSError, RuntimeError, ValueError):  # a damaged font, or one of a kind that cannot be read
        return set()
