"""The kernel that lays pictures on a target, a band of rows at a time, so that the band stays in the cache."""

import numpy as np

from defilade.jit import Ints, inline_kernel, kernel
from defilade.paint.simd_blend import add, blend, copy, fetch, mix, multiply, pointer

# A draw op is a row of: the picture's address, pitch, width and height; how it is laid, and its opacity in 256ths;
# and the left, top, width and height of its place.
COLUMNS, LEFT = 10, 6
COPY, BLEND, ADD, MULTIPLY, CLIP = range(5)  # the last has no picture: later ops keep within its place
SMOOTH = 8  # added to one of those, for a picture that is stretched
BAND = 32  # rows


@kernel
def composite(ops: Ints, address: int, pitch: int, width: int, height: int) -> None:
    scratch = np.empty((3, width), np.uint32)
    for band in range(0, height, BAND):
        foot = min(band + BAND, height)
        clip = 0, band, width, foot
        for index in range(len(ops)):
            how, x, y = ops[index, 4], ops[index, 6], ops[index, 7]
            right, bottom = x + ops[index, 8], y + ops[index, 9]
            if how == CLIP:
                clip = max(0, x), max(band, y), min(width, right), min(foot, bottom)
                continue
            part = max(x, clip[0]), max(y, clip[1]), min(right, clip[2]), min(bottom, clip[3])
            if part[0] < part[2] and part[1] < part[3] and ops[index, 2] > 0 and ops[index, 3] > 0:
                _draw_op(ops[index], part, address, pitch, int(np.int64(scratch.ctypes.data)))


@inline_kernel
def _draw_op(op: Ints, part: tuple[int, int, int, int], address: int, pitch: int, scratch: int) -> None:
    source, stride, across, down, how, opacity, x, y, width, height = op
    left, top, right, bottom = part
    count, smooth, plain = right - left, how >= SMOOTH, width == across and height == down
    upper, lower, between, held = scratch, scratch + 4 * count, scratch + 8 * count, -2
    # Smooth stretching puts the first and last pixels on the edges, so pictures that share one join without a seam.
    step, drop = ((across - smooth) << 32) // width, ((down - smooth) << 32) // height
    for row in range(top, bottom):
        place = (row - y) * drop
        line = place >> 32
        if plain:
            over = source + (row - y) * stride + 4 * (left - x)
            _fetch(over + stride * (1 + 256 // count), count)
        elif smooth:
            if line != held:
                upper, lower = lower, upper
                if line != held + 1:
                    _spread(upper, source + line * stride, across, (left - x) * step, step, count)
                _spread(lower, source + min(line + 1, down - 1) * stride, across, (left - x) * step, step, count)
            over = between
            mix(over, upper, lower, count, place >> 24 & 255)
        else:
            over = upper
            if line != held:
                _fetch(source + (line + 1) * stride + 4 * ((left - x) * step >> 32), count * step >> 32)
                _pick(over, source + line * stride, (left - x) * step, step, count)
        held = line
        if how == COPY:  # it is most likely the first to touch its part of the target
            _fetch(address + (row + 1) * pitch + 4 * left, count)
        _lay(how % SMOOTH, address + row * pitch + 4 * left, over, count, opacity)


@inline_kernel
def _fetch(row: int, count: int) -> None:
    for line in range(row, row + 4 * count, 64):
        fetch(line)


@inline_kernel
def _lay(how: int, target: int, over: int, count: int, opacity: int) -> None:
    if how == BLEND:
        blend(target, target, over, count, opacity)
    elif how == COPY:
        copy(target, target, over, count, opacity)
    elif how == ADD:
        add(target, target, over, count, opacity)
    else:
        multiply(target, target, over, count, opacity)


@inline_kernel
def _pick(target: int, source: int, place: int, step: int, count: int) -> None:
    """Places in the source have 32 bits of fraction."""
    row, pixels = pointer(target), pointer(source)
    for index in range(0, count - 3, 4):  # four at a time, since the compiler's own way is slower
        row[index], row[index + 1] = pixels[place >> 32], pixels[place + step >> 32]
        row[index + 2], row[index + 3] = pixels[place + 2 * step >> 32], pixels[place + 3 * step >> 32]
        place += 4 * step
    for index in range(count - count % 4, count):
        row[index] = pixels[place >> 32]
        place += step


@inline_kernel
def _spread(target: int, source: int, across: int, place: int, step: int, count: int) -> None:
    """The four channels are worked on at once, as quarters of one number."""
    row, pixels, index = pointer(target), pointer(source), 0
    while index < count:
        column = place >> 32
        first = _quarters(pixels[column])
        base, rise = first << 8, _quarters(pixels[min(column + 1, across - 1)]) - first
        while index < count and place >> 32 == column:
            mixed = (base + rise * (place >> 24 & 255)) >> 8 & 0xFF00FF00FF00FF
            row[index] = mixed | mixed >> 24
            index, place = index + 1, place + step


@inline_kernel
def _quarters(pixel: int) -> int:
    return (int(np.int64(pixel)) | int(np.int64(pixel)) << 24) & 0xFF00FF00FF00FF
