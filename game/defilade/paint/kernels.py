"""The painter's inner loops. Each is called with one set of types, so each compiles once."""

import math

import numpy as np

from defilade.jit import Bytes, Flags, Floats, Ints, kernel


@kernel
def smoothstep(values: Floats, low: np.float32, slope: np.float32, out: Floats) -> None:
    for i in range(len(values)):
        share = min(np.float32(1), max(np.float32(0), (values[i] - low) * slope))
        out[i] = share * share * (np.float32(3) - share - share)


@kernel
def blend(plane: Floats, target: Floats, gain: np.float32, amount: Floats) -> None:
    for i in range(len(plane)):
        plane[i] += (target[i] * gain - plane[i]) * amount[i]


@kernel
def wash(plane: Floats, target: np.float32, amount: Floats) -> None:
    for i in range(len(plane)):
        plane[i] += (target - plane[i]) * amount[i]


@kernel
def _weights(place: float) -> tuple[float, float, float, float]:
    """Of the four nearest cells, in a cubic B-spline."""
    t = place - math.floor(place)
    u = 1 - t
    return u * u * u / 6, (4 - 6 * t * t + 3 * t * t * t) / 6, (4 - 6 * u * u + 3 * u * u * u) / 6, t * t * t / 6


@kernel
def upsample(grid: Floats, xs: Floats, ys: Floats, wrap: bool, out: Floats, cells: Ints, taps: Floats) -> None:
    """A smooth surface over a grid, free of tile creases. `cells` and `taps` are room for [x, 4]."""
    rows, columns = grid.shape
    for x in range(len(xs)):
        taps[x, 0], taps[x, 1], taps[x, 2], taps[x, 3] = _weights(xs[x])
        for tap in range(4):
            cell = math.floor(xs[x]) - 1 + tap
            cells[x, tap] = cell % columns if wrap else min(max(cell, 0), columns - 1)
    lines = np.empty((4, len(xs)), np.float32)  # the last four rows of the grid, stretched to the full width
    stretched = math.floor(ys[0]) - 1
    for y in range(len(ys)):
        first = math.floor(ys[y]) - 1
        for row in range(max(first, stretched), first + 4):
            source, line = grid[row % rows if wrap else min(max(row, 0), rows - 1)], lines[row % 4]
            for x in range(len(xs)):
                line[x] = (
                    source[cells[x, 0]] * taps[x, 0]
                    + source[cells[x, 1]] * taps[x, 1]
                    + source[cells[x, 2]] * taps[x, 2]
                    + source[cells[x, 3]] * taps[x, 3]
                )
        stretched, by = first + 4, _weights(ys[y])
        p, q, r, s = np.float32(by[0]), np.float32(by[1]), np.float32(by[2]), np.float32(by[3])
        a, b, c, d = lines[first % 4], lines[(first + 1) % 4], lines[(first + 2) % 4], lines[(first + 3) % 4]
        line = out[y]
        for x in range(len(xs)):
            line[x] = a[x] * p + b[x] * q + c[x] * r + d[x] * s


@kernel
def _span(a: float, b: float, reach: float, size: int) -> range:
    """The pixels within `reach` of the stretch from `a` to `b`."""
    return range(max(0, int(min(a, b) - reach)), min(size, int(max(a, b) + reach) + 1))


@kernel
def nearest(segments: Floats, reach: float, squares: Floats) -> None:
    """Lower each pixel to its squared distance from the nearest segment (x, y, x, y, in pixels) within reach."""
    for i in range(len(segments)):
        ax, ay, bx, by = segments[i, 0], segments[i, 1], segments[i, 2], segments[i, 3]
        dx, dy = bx - ax, by - ay
        inverse = 1 / (dx * dx + dy * dy + 1e-9)
        for y in _span(ay, by, reach, squares.shape[0]):
            for x in _span(ax, bx, reach, squares.shape[1]):
                px, py = x + 0.5 - ax, y + 0.5 - ay
                along = min(1.0, max(0.0, (px * dx + py * dy) * inverse))
                px, py = px - along * dx, py - along * dy
                squares[y, x] = min(squares[y, x], px * px + py * py)


@kernel
def draw_leaves(leaves: Floats, canvas: Floats) -> None:
    """Paint pointed leaves (root x, y, reach x, y, width, then a colour) in order, on premultiplied planes."""
    for i in range(len(leaves)):
        ax, ay, dx, dy, half = leaves[i, 0], leaves[i, 1], leaves[i, 2], leaves[i, 3], leaves[i, 4] / 2
        length = math.sqrt(dx * dx + dy * dy) + 1e-9
        for y in _span(ay, ay + dy, half + 1, canvas.shape[1]):
            for x in _span(ax, ax + dx, half + 1, canvas.shape[2]):
                px, py = x + 0.5 - ax, y + 0.5 - ay
                along = (px * dx + py * dy) / (length * length)
                wide = half * 4 * along * (1 - along)
                cover = min(1.0, 2 * wide, wide + 0.5 - abs(px * dy - py * dx) / length)
                if cover > 0:
                    for channel in range(3):
                        canvas[channel, y, x] += (leaves[i, 5 + channel] - canvas[channel, y, x]) * cover
                    canvas[3, y, x] += (1 - canvas[3, y, x]) * cover


@kernel
def draw_capsules(parts: Floats, outline: float, depth: Floats, colour: Floats, inked: Flags) -> None:
    """Lit capsules in a z-buffer. A part is two ends (x, y, z), radius, colour, squareness and mottle, in pixels."""
    for i in range(len(parts)):
        ax, ay, az, bx, by, bz = parts[i, 0], parts[i, 1], parts[i, 2], parts[i, 3], parts[i, 4], parts[i, 5]
        radius, square, mottle = parts[i, 6], parts[i, 10], parts[i, 11]
        dx, dy = bx - ax + 1e-4, by - ay
        length = math.sqrt(dx * dx + dy * dy)
        dx, dy = dx / length, dy / length
        reach = (radius + outline) * (1 + 0.42 * square)
        for y in _span(ay, by, reach, depth.shape[0]):
            for x in _span(ax, bx, reach, depth.shape[1]):
                px, py = x + 0.5 - ax, y + 0.5 - ay
                forward = px * dx + py * dy
                along = min(length, max(0.0, forward))
                u, v = (forward - along) / radius, (py * dx - px * dy) / radius
                edge = u * u + v * v - square * min(u * u, v * v)
                if edge < (1 + outline / radius) ** 2:
                    inked[y, x] = True
                if edge < 1:
                    bulge = math.sqrt(1 - edge)
                    z = az + (bz - az) * along / length + bulge * radius
                    if z > depth[y, x]:
                        depth[y, x] = z
                        # Triangle waves that move with the part, so that cloth does not swim as he turns.
                        fold = abs((forward / radius * 0.8 + abs(v) * 0.9 + i * 0.37) % 1 - 0.5) * 4 - 1
                        weave = fold * (abs((v * 0.9 + i * 0.61) % 1 - 0.5) * 4 - 1)
                        light = 0.56 + 0.52 * bulge - 0.255 * (u * (dx + dy) + v * (dx - dy)) + weave * mottle
                        for channel in range(3):
                            colour[y, x, channel] = parts[i, 7 + channel] * light


@kernel
def resolve(depth: Floats, colour: Floats, inked: Flags, step: int, out: Bytes) -> None:
    """Shade what lies `step` pixels downsun of a higher part, and average the samples down into BGRA."""
    fine = depth.shape[0] // out.shape[0]
    for row in range(out.shape[0]):
        for column in range(out.shape[1]):
            red = green = blue = count = 0.0
            for y in range(row * fine, row * fine + fine):
                for x in range(column * fine, column * fine + fine):
                    if inked[y, x]:
                        light = 1.0
                        for back in range(step, 2 * step + 1, step):
                            above = depth[max(0, y - back), max(0, x - back)] - depth[y, x] - back
                            light *= 1 - 0.17 * min(1.0, max(0.0, above / (3 * step)))
                        red += max(15.0, colour[y, x, 0] * light)
                        green += max(15.0, colour[y, x, 1] * light)
                        blue += max(15.0, colour[y, x, 2] * light)
                        count += 1
            if count:
                out[row, column, 0] = min(255.0, blue / count)
                out[row, column, 1] = min(255.0, green / count)
                out[row, column, 2] = min(255.0, red / count)
                out[row, column, 3] = 255 * count / (fine * fine)
