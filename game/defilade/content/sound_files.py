"""A mod's sound files. Their length is read from their headers, so that nothing too long is ever decoded."""

import io

from tinytag import TinyTag, TinyTagException

from defilade.content.limits import MOST_SOUND, MOST_SOUND_SECONDS
from defilade.content.mods.tidying import stored_file
from defilade.content.problems import refusal


def read_recording(path: str) -> bytes:
    """`path` is a `Report.file`. Raises ContentError."""
    file = stored_file(path)
    raw = file.read(MOST_SOUND)
    try:
        seconds = TinyTag.get(file_obj=io.BytesIO(raw), tags=False).duration or 0
    except TinyTagException:
        seconds = 0
    if seconds <= 0:
        raise refusal(file, None, "it holds no WAV or Ogg Vorbis sound. Export it again as one of those.")
    if seconds > MOST_SOUND_SECONDS:
        limit = f"past the limit of {MOST_SOUND_SECONDS} s"
        raise refusal(file, None, f"it lasts {seconds:,.1f} s, {limit}. Cut it down to one round.")
    return raw
