"""The command line. Each command imports what it needs when it runs, so that light ones start quickly."""

import io
import os
import sys
import traceback
import warnings

from defilade.cli.exit_codes import BAD_INPUT, CRASHED, INTERRUPTED
from defilade.errors import DefiladeError


def main() -> None:
    """Whatever happens, it ends with a message and an exit code, and never with a traceback."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal may lack a mod's letters
    try:
        from defilade.cli.commands import app

        app(prog_name="defilade")
    except DefiladeError as error:
        _leave(BAD_INPUT, str(error))
    except KeyboardInterrupt:
        _leave(INTERRUPTED, "")
    except Exception as error:
        _leave(CRASHED, f"Defilade has crashed ({type(error).__name__}: {error}). {_crash_report()}")
    finally:
        _flush()


def _leave(code: int, message: str) -> None:
    from defilade.cli.output import note

    note(message)
    sys.exit(code)


def _crash_report() -> str:
    from defilade import folders

    path = folders.cache() / "crash.txt"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{sys.argv[1:]}\n{sys.version}\n{traceback.format_exc()}", "utf-8", "replace")
    except OSError:
        return "That is a fault in the game; please report it."
    return f"That is a fault in the game; please report it with {path}."


def _flush() -> None:
    """What cannot be written is dropped here, or Python would complain of it on its way out."""
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream:
                stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
