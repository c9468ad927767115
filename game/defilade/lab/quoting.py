"""Commands that are printed to be pasted: into cmd.exe on Windows, and into a POSIX shell elsewhere."""

import re
import shlex
import sys
from collections.abc import Iterable


def command_line(words: Iterable[str], platform: str = sys.platform) -> str:
    return " ".join(map(_for_cmd, words)) if platform == "win32" else shlex.join(words)


def _for_cmd(word: str) -> str:
    """`subprocess.list2cmdline` leaves & and % bare, and its \\" ends the quotation as cmd.exe sees it."""
    return "^%".join(map(_quoted, word.split("%"))) or '""'  # even between quotes, %NAME% is a variable


def _quoted(part: str) -> str:
    if re.fullmatch(r"[\w.:=/+-]*", part):
        return part
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", part).replace('"', '""') + '"'
