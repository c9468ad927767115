"""Results go to standard output, and all else to standard error. No text is ever read as markup or a control code."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from defilade.errors import DefiladeError


def say(text: str) -> None:
    try:
        print(_plain(text), flush=True)
    except BrokenPipeError:
        raise  # the reader has had enough, and typer leaves quietly
    except OSError as error:
        raise DefiladeError(f"The output cannot be written ({error.strerror}). Send it somewhere else.") from None


def say_json(data: dict[str, object]) -> None:
    say(json.dumps(data, indent=2, default=str))


def note(text: str) -> None:
    if text and sys.stderr:
        with suppress(OSError):  # a terminal that has closed must not end the work
            print(_plain(text), file=sys.stderr, flush=True)


def deliver(*outputs: Callable[[], object]) -> None:
    """One that fails does not cost the others, and every failure is told."""
    failures: list[Exception] = []
    for output in outputs:
        try:
            output()
        except Exception as error:
            failures.append(error)
    if failures:
        *others, last = sorted(failures, key=lambda error: not isinstance(error, DefiladeError))
        for other in others:
            note(str(other))
        raise last


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, words: int = 1) -> None:
    """The first `words` columns are set to the left, and the others, of figures, to the right."""
    from rich.cells import cell_len

    table = [[_plain(" ".join(str(cell).split())) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    for row in table:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [cell + gaps[n] if n < words else gaps[n] + cell for n, cell in enumerate(row)]
        say("  ".join(cells).rstrip())


def clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def _plain(text: str) -> str:
    return "".join(letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in text)
