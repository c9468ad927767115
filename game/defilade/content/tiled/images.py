"""Image files, measured from their headers: nothing is decoded until it is drawn."""

import base64
import struct
from dataclasses import dataclass
from pathlib import Path

from defilade.content.files import BadLink, Outside
from defilade.content.limits import MB, MOST_UNPACKED
from defilade.content.problems import Problem, shown
from defilade.content.tiled.properties import Rgba, colour
from defilade.content.tiled.tree import Node


@dataclass(frozen=True, eq=False)
class Image:
    data: bytes
    width: int
    height: int
    transparent: Rgba | None


class Gallery:
    """The images of one map, each read once, under one limit on their unpacked size."""

    def __init__(self, warnings: list[Problem]) -> None:
        self._warnings = warnings
        self._images: dict[tuple[Path | Node, str], Image | None] = {}
        self._spent = 0

    def load(self, node: Node | None) -> Image | None:
        """None, with a warning, where the image is missing or unreadable."""
        if node is None:
            return None
        source, embedded = node.string("source"), node.find("data")
        if source.startswith((":/", "qrc:")) or not (source or embedded):
            return None
        try:
            file = None if embedded else node.file.link(source)
        except Outside as error:
            raise node.refusal(f"image: {error}") from None
        except BadLink as error:
            self._warnings.append(node.problem(f"image: {error} The map plays without that art."))
            return None
        key = (file.path if file else node, node.string("trans"))
        if key not in self._images:
            self._images[key] = self._measured(node, file.read(MOST_UNPACKED // 4) if file else _embedded(embedded))
        return self._images[key]

    def _measured(self, node: Node, data: bytes) -> Image | None:
        size, name = image_size(data), shown(node.string("source", "embedded"))
        if size is None:
            message = (
                f"image: expected PNG, JPEG, GIF, BMP or WebP in {name}. Save it as PNG; the map plays without it."
            )
            self._warnings.append(node.problem(message))
            return None
        self._spent += max(4 * size[0] * size[1], len(data))
        if self._spent > MOST_UNPACKED:
            raise node.refusal(
                f"image: with {name} ({size[0]:,}×{size[1]:,}), the map's art unpacks past the limit of "
                f"{MOST_UNPACKED // MB} MB. Use smaller images."
            )
        return Image(data, *size, colour(node.string("trans")))


def image_size(data: bytes) -> tuple[int, int] | None:
    try:
        width, height = _header(data)
    except (struct.error, IndexError):
        return None
    return (width, height) if width > 0 and height > 0 else None


def _embedded(data: Node | None) -> bytes:
    try:
        return base64.b64decode(data.text if data else "")
    except ValueError:
        return b""


def _header(data: bytes) -> tuple[int, ...]:
    if data.startswith(b"\x89PNG"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"GIF8"):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"BM"):
        return tuple(abs(side) for side in struct.unpack_from("<HH" if data[14] == 12 else "<ii", data, 18))
    if data[8:16] == b"WEBPVP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[8:16] == b"WEBPVP8L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if data[8:16] == b"WEBPVP8 ":
        return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    at = 2
    while data.startswith(b"\xff\xd8") and data[at] == 0xFF:  # JPEG: step over segments to the frame's
        if 0xC0 <= data[at + 1] <= 0xCF and data[at + 1] not in (0xC4, 0xC8, 0xCC):
            return struct.unpack_from(">HH", data, at + 5)[::-1]
        at += 1 if data[at + 1] == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
    return 0, 0
