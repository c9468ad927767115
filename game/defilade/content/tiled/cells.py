"""A tile layer's data, in any encoding, never unpacked past its declared size."""

import base64
import math
import warnings
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import zstandard
from numpy.typing import NDArray

from defilade.content.limits import MB, MOST_UNPACKED
from defilade.content.problems import shown
from defilade.content.tiled.tree import Node, check_size

Gids = NDArray[np.uint32]
FLIPS = 0xE000_0000
TILE_BITS = 0x0FFF_FFFF  # the bit between the two turns hexagons, and means nothing on a square grid


@dataclass(frozen=True, slots=True)
class Patch:
    """A whole layer, or one chunk of an infinite map's."""

    node: Node
    data: Node  # names the encoding
    x: int
    y: int
    width: int
    height: int

    def decode(self) -> Gids:
        count = self.width * self.height
        try:
            gids = _numbers(self.node, self.data, count)
        except (ValueError, TypeError, OverflowError, DeprecationWarning, zlib.error, zstandard.ZstdError):
            raise self.node.refusal("this layer's tile data is damaged. Save the map again from Tiled.") from None
        if len(gids) != count:
            found = "data that unpacks to more" if len(gids) > count else f"{len(gids):,}"
            expected = f"{count:,} tiles ({self.width}×{self.height})"
            raise self.node.refusal(f"expected {expected} in this layer, found {found}. Save it again from Tiled.")
        gids = np.where(gids & TILE_BITS, gids & np.uint32(FLIPS | TILE_BITS), np.uint32(0))
        return gids.reshape(self.height, self.width)


def check_memory(node: Node, cells: int) -> None:
    if 4 * cells > MOST_UNPACKED:
        message = f"its layers unpack to {4 * cells // MB:,} MB, past the limit of {MOST_UNPACKED // MB} MB."
        raise node.refusal(message + " Merge some of them.")


def patches(layer: Node, width: int, height: int, infinite: bool) -> list[Patch]:
    """Where a layer's tiles lie, read without unpacking any."""
    data = layer.find("data")
    if data is None:
        return []
    left, top = layer.whole("x", 0, -math.inf), layer.whole("y", 0, -math.inf)
    found = [
        Patch(
            chunk,
            data,
            left + chunk.whole("x", least=-math.inf),
            top + chunk.whole("y", least=-math.inf),
            chunk.whole("width"),
            chunk.whole("height"),
        )
        for chunk in data.all("chunk")
    ]
    if not found and (not infinite or data.gids or data.text.strip()):
        found = [Patch(data, data, left, top, layer.whole("width", width), layer.whole("height", height))]
    for patch in found:
        check_size(patch.node, patch.width, patch.height)
    return found


def bounds(blocks: Sequence[tuple[Patch, Gids]]) -> tuple[int, int, int, int] | None:
    """Left, top, width and height of the tiles that are not empty."""
    columns, rows = [], []
    for patch, gids in blocks:
        across, down = np.flatnonzero(gids.any(axis=0)), np.flatnonzero(gids.any(axis=1))
        if across.size:
            columns += [patch.x + int(across[0]), patch.x + int(across[-1])]
            rows += [patch.y + int(down[0]), patch.y + int(down[-1])]
    if not columns:
        return None
    return min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def paste(grid: Gids, block: Gids, x: int, y: int) -> None:
    """Whatever falls outside the grid is dropped."""
    left, top = max(x, 0), max(y, 0)
    right, bottom = min(x + block.shape[1], grid.shape[1]), min(y + block.shape[0], grid.shape[0])
    if left < right and top < bottom:
        grid[top:bottom, left:right] = block[top - y : bottom - y, left - x : right - x]


def _numbers(node: Node, data: Node, count: int) -> Gids:
    encoding = data.string("encoding").strip().lower()
    if node.gids is None and encoding == "base64":
        packed = base64.b64decode("".join(node.text.split()), validate=True)
        return np.frombuffer(_unpacked(packed, data, 4 * count + 4), "<u4")
    if node.gids is not None:
        numbers = np.array(node.gids[: count + 1], np.int64)
    elif encoding in ("csv", ""):
        text = node.text.strip().removesuffix(",")
        if text.count(",") >= count:
            return np.zeros(count + 1, np.uint32)
        with warnings.catch_warnings(action="error"):  # older numpy only warns of text that is not a number
            numbers = np.fromstring(text, np.int64, sep=",")
    else:
        raise data.refusal(f"expected the encoding csv or base64, found {shown(encoding)}. Choose one in Tiled.")
    if numbers.ndim != 1 or ((numbers < 0) | (numbers >= 2**32)).any():
        raise ValueError
    return numbers.astype(np.uint32)


def _unpacked(packed: bytes, data: Node, most: int) -> bytes:
    compression = data.string("compression").strip().lower()
    if compression in ("zlib", "gzip"):
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # takes either header
        unpacked = inflater.decompress(packed, most)
        if len(unpacked) < most and not inflater.eof:
            raise ValueError
        return unpacked
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    if compression:
        raise data.refusal(f"expected zlib, gzip or zstd compression, found {shown(compression)}. Choose one in Tiled.")
    return packed
