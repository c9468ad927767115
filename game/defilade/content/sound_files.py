"""A mod's sound files. Their length is read from their headers, so that nothing too long is ever decoded."""

import struct

from defilade.content.limits import MOST_SOUND, MOST_SOUND_SECONDS
from defilade.content.mods.tidying import stored_file
from defilade.content.problems import refusal


def read_recording(path: str) -> bytes:
    """`path` is a `Report.file`. Raises ContentError."""
    file = stored_file(path)
    raw = file.read(MOST_SOUND)
    try:
        seconds = _wav_seconds(raw) if raw.startswith(b"RIFF") else _ogg_seconds(raw)
    except (ValueError, struct.error, ZeroDivisionError):
        seconds = 0
    if seconds <= 0:
        raise refusal(file, None, "it holds no WAV or Ogg Vorbis sound. Export it again as one of those.")
    if seconds > MOST_SOUND_SECONDS:
        limit = f"past the limit of {MOST_SOUND_SECONDS} s"
        raise refusal(file, None, f"it lasts {seconds:,.1f} s, {limit}. Cut it down to one round.")
    return raw


def _wav_seconds(raw: bytes) -> float:
    at, bytes_a_second = 12, 0
    while True:
        name, size = struct.unpack_from("<4sI", raw, at)
        if name == b"fmt ":
            rate, stated = struct.unpack_from("<II", raw, at + 12)
            bytes_a_second = min(stated, rate * 64)
        elif name == b"data":
            return float(min(size, len(raw) - at - 8) / bytes_a_second)
        at += 8 + size + size % 2


def _ogg_seconds(raw: bytes) -> float:
    (rate,) = struct.unpack_from("<I", raw, raw.index(b"\x01vorbis", 0, 512) + 12)
    (samples,) = struct.unpack_from("<q", raw, raw.rindex(b"OggS\0") + 6)  # the last page counts them all
    return float(samples / rate)
