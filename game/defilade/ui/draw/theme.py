"""The window's colours and type."""

import re
from bisect import bisect
from functools import cache, lru_cache
from pathlib import Path

import pygame

from defilade.paint import fonts
from defilade.rules.definition import Colour

INK: Colour = (10, 13, 12)
PANEL: Colour = (19, 23, 22)
CARD: Colour = (31, 37, 35)
HOVER: Colour = (48, 57, 53)
CHOSEN: Colour = (38, 52, 60)
RULE: Colour = (62, 70, 64)
FAINT: Colour = (104, 112, 102)
DIM: Colour = (156, 162, 148)
TEXT: Colour = (236, 232, 216)
FRIEND: Colour = (124, 208, 255)
FOE: Colour = (255, 112, 72)
AMBER: Colour = (255, 206, 92)
GOOD: Colour = (150, 222, 140)
SAGE: Colour = (132, 160, 150)

LONGEST = 4000  # letters of a paragraph
_AFTER_FIGURE = re.compile(r"(?<=\d) ")  # hinting widens small figures until they all but close a plain space
_WORD = re.compile(r"\S*\d [ms]\b\S*|\S+")  # a number stays on one line with its unit


@cache
def _font(file: Path, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(file, pixels)


def _runs(words: str, pixels: int, bold: bool) -> list[tuple[pygame.Font, str]]:
    return [(_font(file, pixels), part) for file, part in fonts.runs(_printable(words), bold)]


def _printable(words: str) -> str:
    """The font has no minus sign, and a mod's text may hold anything."""
    words = words[:400].replace("−", "–")
    if not words.isprintable():
        words = "".join(letter if letter.isprintable() else " " for letter in words)
    return _AFTER_FIGURE.sub("\N{THREE-PER-EM SPACE}", words)


@lru_cache(4096)
def width_of(words: str, pixels: int, bold: bool) -> int:
    return sum(font.size(part)[0] for font, part in _runs(words, pixels, bold))


@lru_cache(2048)
def lettering(words: str, pixels: int, colour: Colour, bold: bool, limit: int | None = None) -> pygame.Surface:
    """One line, cut short with an ellipsis if it is wider than `limit`."""
    if words and limit is not None and width_of(words, pixels, bold) > limit:
        words = words[: 1 + len(words) * max(0, limit) // width_of(words, pixels, bold)]
        while words and width_of(words + "…", pixels, bold) > limit:
            words = words[:-1].rstrip()
        words += "…"
    if not width_of(words, pixels, bold):
        return pygame.Surface((0, pixels), pygame.SRCALPHA)
    main, runs = _font(fonts.main_file(bold), pixels), _runs(words, pixels, bold)
    if [font for font, _ in runs] == [main]:
        return main.render(runs[0][1], True, colour)
    # All stand on the main font's baseline. The margin is for stacked marks, and is even, to keep the line centred.
    margin, x = pixels // 4, 0
    line = pygame.Surface((width_of(words, pixels, bold), main.size(" ")[1] + 2 * margin), pygame.SRCALPHA)
    for font, part in runs:
        if width := font.size(part)[0]:
            line.blit(font.render(part, True, colour), (x, margin + main.get_ascent() - font.get_ascent()))
            x += width
    return line


@lru_cache(512)
def wrapped(words: str, pixels: int, bold: bool, limit: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in _WORD.findall(words[:LONGEST]):
        while len(word) > 1 and width_of(word, pixels, bold) > limit:  # a path, most likely
            cut = max(1, bisect(range(min(len(word), 400)), limit, key=lambda n: width_of(word[:n], pixels, bold)) - 1)
            lines.append(word[:cut])
            word = word[cut:]
        if lines and width_of(f"{lines[-1]} {word}", pixels, bold) <= limit:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
