"""Text, however an editor saved it."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(raw: bytes) -> str:
    """With plain line ends."""
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in raw[:2]:
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        declared = re.match(rb"""\s*<\?xml[^>]{0,80}encoding=["']([\w-]+)""", raw)
        try:
            text = raw.decode(declared[1].decode() if declared else "cp1252")
        except (LookupError, ValueError):
            text = raw.decode("cp1252", "replace")  # Notepad's "ANSI"
    return text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
