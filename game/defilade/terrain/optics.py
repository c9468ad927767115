"""Lines through the terrain: sight, bullets and the spotting check. They call each other, so they share a file.

`grid` is (cells, tiles, elevation, materials), where `tiles` gives a tile's material, or MIXED if its cells differ:
a line crosses a plain tile in one step and a mixed one cell by cell. `smoke` has rows of x, y, radius and density.
"""

from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from defilade.terrain.cells import CELL, DENSITY, DEPTH, HEIGHT, LINTEL, PACE, PER_TILE, RESISTANCE, ROOF, SILL, SOLID
from defilade.terrain.compiled import Bytes, Flags, Floats, Ints, kernel, lean
from defilade.terrain.kinds import TILE

Grid = tuple[Bytes, Ints, Floats, Floats]
Records = NDArray[Any]
NOTHING, GROUND = -1, -2  # in place of a material
TINY = 1e-6
INDOORS = 16.0  # metres from a man under a roof within which a wall is taken to be his own building's


@lean
def _index(value: float, count: int) -> int:
    """Clamped in this order, the compiler can tell that it is not negative, and spares every lookup a test."""
    return max(min(int(value), count - 1), 0)


@lean
def surface(elevation: Floats, x: float, y: float) -> float:
    """The ground before anything is cut into it."""
    rows, columns = elevation.shape
    u, v = x / TILE - 0.5, y / TILE - 0.5
    left, right, top, bottom = _index(u, columns), _index(u + 1, columns), _index(v, rows), _index(v + 1, rows)
    upper = elevation[top, left] + (elevation[top, right] - elevation[top, left]) * (u - left)
    lower = elevation[bottom, left] + (elevation[bottom, right] - elevation[bottom, left]) * (u - left)
    return float(upper + (lower - upper) * (v - top))


@lean
def material_at(cells: Bytes, x: float, y: float) -> int:
    return int(cells[_index(y / CELL, cells.shape[0]), _index(x / CELL, cells.shape[1])])


@lean
def footing(grid: Grid, x: float, y: float) -> float:
    """The height of a man's feet: down in a trench, or up on the wall that he is climbing."""
    cells, _, elevation, materials = grid
    here = material_at(cells, x, y)
    on_top = materials[here, SOLID] > 0 and materials[here, PACE] > 0 and materials[here, HEIGHT] < 2
    return float(surface(elevation, x, y) - materials[here, DEPTH] + (materials[here, HEIGHT] if on_top else 0.0))


@lean
def stand(grid: Grid, men: Records) -> None:
    for index in range(len(men)):
        men[index].z = footing(grid, men[index].x, men[index].y)


@lean
def slopes(elevation: Floats, men: Records) -> None:
    """How steeply the ground rises ahead of each man who is on the move."""
    for index in range(len(men)):
        man = men[index]
        if man.pace:
            ahead = surface(elevation, man.x + 2 * man.fx, man.y + 2 * man.fy)
            man.climb = (ahead - surface(elevation, man.x, man.y)) / 2


@lean
def _per(part: float) -> float:
    """Metres along a heading for each metre along one axis."""
    return 1 / part if abs(part) > 1e-9 else 1e15


@lean
def _stretch(cells: Bytes, tiles: Ints, x: float, y: float, per_x: float, per_y: float) -> tuple[int, float, bool]:
    """The material at a point, how far it runs along a heading (given by `_per`), and whether the tile is mixed."""
    here, size, inverse = int(tiles[_index(y / TILE, tiles.shape[0]), _index(x / TILE, tiles.shape[1])]), TILE, 1 / TILE
    mixed = here < 0
    if mixed:
        here, size, inverse = material_at(cells, x, y), CELL, 1 / CELL
    across = (size * (np.floor(x * inverse) + (per_x > 0)) - x) * per_x
    down = (size * (np.floor(y * inverse) + (per_y > 0)) - y) * per_y
    return here, min(across, down) + TINY, mixed


@lean
def sight(
    grid: Grid, smoke: Floats, x0: float, y0: float, eye: float, x1: float, y1: float, height: float, peer: float
) -> tuple[float, float, float, int, float]:
    """What an eye, `eye` above its own footing, sees of a figure `height` tall.

    Returns the bottom and top of the part that shows, above the figure's feet (nothing shows unless top > bottom),
    the density between them, what cuts off the rest, and how far from the eye that is.
    """
    low, high, density, cover, at = _trace(grid, x0, y0, eye, x1, y1, height, peer, 1e9, 0.0)
    if _overstated(low, high, density):
        density = _trace(grid, x0, y0, eye, x1, y1, height, peer, 1e9, low)[2]
    return low, high, density + _smoke_between(smoke, x0, y0, x1, y1), cover, at


@lean
def _overstated(low: float, high: float, density: float) -> bool:
    """Growth that screens only what is hidden does not count, which takes a second ray to tell."""
    return 0.1 < low < high and density > 0.1


@lean
def _smoke_between(smoke: Floats, x0: float, y0: float, x1: float, y1: float) -> float:
    length, density = max(sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2), TINY), 0.0
    for cloud in range(len(smoke)):
        cx, cy, radius = smoke[cloud, 0] - x0, smoke[cloud, 1] - y0, smoke[cloud, 2]
        along = (cx * (x1 - x0) + cy * (y1 - y0)) / length
        inside = radius * radius - (cx * cx + cy * cy - along * along)
        if inside > 0:
            density += smoke[cloud, 3] * max(0.0, min(length, along + sqrt(inside)) - max(0.0, along - sqrt(inside)))
    return density


@lean
def _trace(
    grid: Grid, x0: float, y0: float, eye: float, x1: float, y1: float, height: float, peer: float, enough: float,
    floor: float,
) -> tuple[float, float, float, int, float]:  # fmt: skip
    """As `sight`, with no smoke, and counting growth above `floor`. A density sure to pass `enough` is infinite."""
    cells, tiles, elevation, materials = grid
    length = sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2)
    if length < CELL:
        return 0.0, height, 0.0, NOTHING, 0.0
    ux, uy = (x1 - x0) / length, (y1 - y0) / length
    z0, feet = footing(grid, x0, y0) + eye, footing(grid, x1, y1)
    rise = z0 - feet
    low, high, density, cover, cover_at = 0.0, height, 0.0, NOTHING, 0.0
    near, end, dug, home = 0.0, length - 0.2, 0.0, material_at(cells, x1, y1)
    inside = materials[material_at(cells, x0, y0), ROOF] > 0
    sure = 0.0  # the density that screens all of him, and so counts whatever the `floor`
    while near < end:
        here, run, mixed = _stretch(cells, tiles, x0 + ux * near, y0 + uy * near, _per(ux), _per(uy))
        far = min(near + run, end)
        middle = (near + far) / 2
        level, depth = surface(elevation, x0 + ux * middle, y0 + uy * middle) - z0, materials[here, DEPTH]
        tall, blocker = materials[here, HEIGHT], GROUND
        top = level - depth
        if materials[here, SOLID] > 0 and far > 0.2:
            blocker = here
            own = (inside and near < INDOORS) or (materials[home, ROOF] > 0 and length - far < INDOORS)
            if own and materials[here, ROOF] > 0:  # under its roof, the only way past a wall is its opening
                tall = materials[here, SILL]
                lintel = top + materials[here, LINTEL]
                seen = rise + lintel * length / (far if lintel > 0 else max(near, 0.1))
                if seen < high:
                    high = seen
                    if high <= low:
                        return low, low, density, here, near
            top += tall
        elif materials[here, DENSITY] > 0 and far > peer:
            screened = ((rise - floor) * middle + (top + tall) * length) / ((height - floor) * middle)
            thick = materials[here, DENSITY] * (far - max(near, peer))
            density, sure = density + thick * min(max(screened, 0.0), 1.0), sure + thick * (screened >= 1)
            if sure > enough:
                return low, high, np.inf, NOTHING, near
        # An edge hides most where it is nearest the eye if it is above it, and furthest if below.
        at = middle if not mixed and depth == dug else (max(near, 0.1) if top > 0 else far)
        if top * length > (low - rise) * at:
            low, cover, cover_at = rise + top * length / at, blocker, near
            if low >= high:
                break
        near, dug = far, depth
    if cover == GROUND and materials[home, DEPTH] > 0 and length - cover_at < 8:
        cover = home
    return low, high, density, cover if low > 0.02 else NOTHING, cover_at


@lean
def fly(
    grid: Grid, x0: float, y0: float, z0: float, ux: float, uy: float, climb: float, reach: float, power: float
) -> tuple[float, float]:
    """A bullet, until it has lost `power`; with none, the first solid stops it. Returns its reach and what it lost."""
    cells, tiles, elevation, materials = grid
    near, lost, last_solid = 0.4, 0.0, -9.0
    while near < reach:
        x, y = x0 + ux * near, y0 + uy * near
        if not (0 <= x < cells.shape[1] * CELL and 0 <= y < cells.shape[0] * CELL):
            return near, lost
        here, run, _ = _stretch(cells, tiles, x, y, _per(ux), _per(uy))
        run = min(run, reach - near + TINY)
        above = z0 + climb * (near + run / 2) - surface(elevation, x + ux * run / 2, y + uy * run / 2)
        above += materials[here, DEPTH]
        if above < 0:
            return near, 1e9
        if above < materials[here, HEIGHT] and not materials[here, SILL] < above < materials[here, LINTEL]:
            if materials[here, SOLID] == 0:
                lost += materials[here, RESISTANCE] * run * (power > 0)
            elif near - last_solid > 1.5:  # one wall is several cells
                lost, last_solid = lost + materials[here, RESISTANCE], near
            if lost > 0 and lost >= power:
                return near, lost
        near += run
    return reach, lost


@lean
def parapet(grid: Grid, x: float, y: float, ux: float, uy: float) -> tuple[float, float]:
    """The cover just in front of a place: its height above his feet, and its resistance. Walls give their sill."""
    cells, _, elevation, materials = grid
    feet, level, best, resistance = footing(grid, x, y), surface(elevation, x, y), 0.0, 0.0
    rise = (surface(elevation, x + ux * 2.7, y + uy * 2.7) - level) / 9
    for step in range(1, 10):
        here = material_at(cells, x + ux * step * 0.3, y + uy * step * 0.3)
        top = level + rise * step / 2 - materials[here, DEPTH] - feet
        if materials[here, SOLID] > 0:
            top += materials[here, SILL] if materials[here, LINTEL] > materials[here, SILL] else materials[here, HEIGHT]
        if top > best + 0.05:
            best, resistance = top, materials[here, RESISTANCE] if materials[here, SOLID] > 0 else 100.0
    return best, resistance


@lean
def sweep(
    grid: Grid, smoke: Floats, x0: float, y0: float, eye: float, height: float, reach: float, haze: float,
    opaque: float, peer: float, seen: Floats,
) -> None:  # fmt: skip
    """Raise each tile of `seen` to how clearly (0 to 1) this eye would see a figure `height` tall on it."""
    cells, tiles, elevation, materials = grid
    z0, rays = footing(grid, x0, y0) + eye, max(8, int(reach / TILE * 1.5))
    inside = materials[material_at(cells, x0, y0), ROOF] > 0
    for ray in range(4 * rays):
        turn = 2 * (ray % rays) / rays - 1  # round the edge of a square, which needs no trigonometry
        ux, uy = ((1.0, turn), (-turn, 1.0), (-1.0, -turn), (turn, -1.0))[ray // rays]
        norm = sqrt(ux * ux + uy * uy)
        ux, uy = ux / norm, uy / norm
        near, floor, ceiling, density = 0.0, -1e9, 1e9, 0.0
        while near < reach and density < opaque and floor < ceiling:
            x, y = x0 + ux * near, y0 + uy * near
            if not (0 <= x < cells.shape[1] * CELL and 0 <= y < cells.shape[0] * CELL):
                break
            here, run, _ = _stretch(cells, tiles, x, y, _per(ux), _per(uy))
            middle = max(near + run / 2, 0.1)
            top = surface(elevation, x + ux * run / 2, y + uy * run / 2) - z0 - materials[here, DEPTH]
            if top + height > floor * middle and top < ceiling * middle:
                row, column = int(y / TILE), int(x / TILE)
                seen[row, column] = max(seen[row, column], 1 - density / opaque)
            tall = materials[here, HEIGHT]
            if materials[here, SOLID] > 0 and near > 0.2:
                if inside and near < INDOORS and materials[here, ROOF] > 0:
                    tall, ceiling = materials[here, SILL], min(ceiling, (top + materials[here, LINTEL]) / middle)
                top += tall
            elif near > peer and tall > height / 2 and top + tall > floor * middle:
                density += materials[here, DENSITY] * run * min(1.0, tall / height) ** 2
            floor, density = max(floor, top / middle), density + haze * run
            for cloud in range(len(smoke)):
                if (smoke[cloud, 0] - x) ** 2 + (smoke[cloud, 1] - y) ** 2 < smoke[cloud, 2] ** 2:
                    density += smoke[cloud, 3] * run
            near += run


@kernel
def best_spot(
    grid: Grid, bare: Flags, x: float, y: float, radius: float, tx: float, ty: float, taken: Floats, interval: float,
    tallest: float, covered: bool,
) -> tuple[float, float]:  # fmt: skip
    """The best place within `radius` to fight from against a threat at (tx, ty), away from those `taken`.

    Cover that he can fire over is best, then growth that hides him; each metre that he has to go counts against it.
    `bare` marks the tiles that have no cover near them. With `covered`, no place without cover will do.
    Returns NaN if there is nowhere to stand.
    """
    cells, _, _, materials = grid
    no_smoke = np.empty((0, 4))
    best, best_x, best_y, span = -1e9, np.nan, np.nan, int(radius / CELL)
    near, crowded = np.empty_like(taken), 0
    for other in range(len(taken)):
        if abs(taken[other, 0] - x) < radius + interval and abs(taken[other, 1] - y) < radius + interval:
            near[crowded, 0], near[crowded, 1], crowded = taken[other, 0], taken[other, 1], crowded + 1
    length = max(sqrt((tx - x) ** 2 + (ty - y) ** 2), TINY)
    ux, uy, look = (tx - x) / length, (ty - y) / length, min(length * 0.7, 30.0)
    for ring in range(span + 1):  # outwards, so that the first good spot spares most of the work on the rest
        for dy in range(-ring, ring + 1):
            for dx in range(-ring, ring + 1, 1 if abs(dy) == ring else 2 * ring):
                column, row, away = int(x / CELL) + dx, int(y / CELL) + dy, sqrt(dx * dx + dy * dy) * CELL
                if away > radius or not (0 <= row < cells.shape[0] and 0 <= column < cells.shape[1]):
                    continue
                hope = 0.0 if bare[row // PER_TILE, column // PER_TILE] else 6.0  # the most that cover could add
                between = ring > 1 and (dx | dy) & 1  # away from cover, a place in each metre is choice enough
                here = cells[row, column]
                if materials[here, PACE] <= 0 or materials[here, SOLID] > 0 or ((between or covered) and not hope):
                    continue
                px, py = (column + 0.5) * CELL, (row + 0.5) * CELL
                score = min(1.5, materials[here, DENSITY] * materials[here, HEIGHT] * 3) - away * 0.3
                score -= 3 * (materials[here, PACE] < 0.4) - 1.5 * (materials[here, DEPTH] > 0.5)
                if score + hope <= best:
                    continue
                for other in range(crowded):
                    gap = sqrt((near[other, 0] - px) ** 2 + (near[other, 1] - py) ** 2)
                    score -= 1e6 if gap < 1 else 5 * max(0.0, 1 - gap / interval)
                if score + hope <= best:
                    continue
                tall, resistance = parapet(grid, px, py, ux, uy) if hope else (0.0, 0.0)
                if 0.25 < tall <= tallest:
                    score += (4 + min(tall, 1.0)) * min(1.0, 0.4 + resistance / 20)
                    score += parapet(grid, px, py, ux / 3, uy / 3)[0] > 0.25  # right up against it
                elif covered or (between and best > -1e5):
                    continue
                if score <= best:
                    continue
                low, high, density, _, _ = sight(
                    grid, no_smoke, px, py, tallest, px + ux * look, py + uy * look, 1.75, 2.0
                )
                score -= 4 if low >= high else min(3.0, density)
                if score > best:
                    best, best_x, best_y = score, px, py
    return (best_x, best_y) if best > -1e5 else (np.nan, np.nan)


# The terms of a spotting check, in the order that `spot` fills them in.
SPOT_TERMS = ("Range", "Exposure", "Screened", "Motion", "Camouflage", "Firing", "Light", "Facing", "Observer", "Known")


@lean
def _step(steps: Floats, value: float) -> float:
    for row in range(len(steps)):
        if value <= steps[row, 0]:
            return float(steps[row, 1])
    return float(steps[-1, 1])


@lean
def _between(steps: Floats, value: float) -> float:
    for row in range(1, len(steps)):
        if value <= steps[row, 0]:
            share = max(0.0, (value - steps[row - 1, 0]) / (steps[row, 0] - steps[row - 1, 0]))
            return float(steps[row - 1, 1] + share * (steps[row, 1] - steps[row - 1, 1]))
    return float(steps[-1, 1])


@lean
def _chance(chances: Floats, level: int, difficulty: int, terms: Floats) -> float:
    total = 0.0
    for term in terms:
        total += term
    last = chances.shape[2] - 1
    return float(chances[level, difficulty, min(last, max(0, int(np.floor(total + 0.5)) + last // 2))])


@lean
def _spare(chances: Floats, level: int, difficulty: int, terms: Floats, need: float) -> float:
    """How much could be taken off the terms before the chance fell below `need`."""
    low, high, total = 0, chances.shape[2] - 1, 0.0
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if chances[level, difficulty, middle] < need else (low, middle)
    for term in terms:
        total += term
    return total + 0.5 + TINY - (low - chances.shape[2] // 2) if low else np.inf


@lean
def spot(
    grid: Grid, smoke: Floats, tables: tuple[Floats, Floats, Floats], numbers: Any, man: Any, target: Any,
    known: float, roll: float, exact: bool, terms: Floats, memo: Floats,
) -> tuple[float, float]:  # fmt: skip
    """The chance that `man` spots `target`, and the share of a standing man that shows. Fills in `terms`.

    Unless `exact`, the chance is only right about which side of `roll` it lies, which spares most rays.
    `memo` keeps one ray's ends and results, for men who stay put: the bottom and top of what shows, the density, and
    the density of that part alone (−1 until needed) or else the density at which the ray was given up.
    """
    ranges, exposures, chances = tables
    dx, dy = target.x - man.x, target.y - man.y
    metres = sqrt(dx * dx + dy * dy) + TINY
    ahead = (dx * man.fx + dy * man.fy) / metres
    terms[0] = _between(ranges, metres / (man.lens if ahead >= numbers.lens else 1.0))
    haze, need = numbers.haze * metres, numbers.floor if exact else max(numbers.floor, roll)
    terms[1], terms[2] = _step(exposures, target.top / numbers.standing), -numbers.density * haze
    terms[3], terms[4], terms[5], terms[6] = target.motion, target.camouflage, target.flash, target.light
    terms[7] = 0.0 if ahead >= numbers.ahead else numbers.aside if ahead >= -numbers.ahead else numbers.behind
    terms[8], terms[9] = man.keen, known
    if _chance(chances, man.spotting, target.hiding, terms) < need:
        return 0.0, 0.0  # hopeless even in plain view
    ends, fresh = (man.x, man.y, man.top - numbers.eye, target.x, target.y, target.top), False
    for index in range(6):
        fresh, memo[index] = fresh or memo[index] != ends[index], ends[index]
    if fresh or memo[8] == np.inf:
        spare = _spare(chances, man.spotting, target.hiding, terms, need)
        enough = min(numbers.opaque, spare / numbers.density) + 0.01
        if fresh or enough > memo[9]:
            memo[6], memo[7], memo[8], _, _ = _trace(grid, *ends, numbers.peer, enough, 0.0)
            memo[9] = enough if memo[8] == np.inf else -1.0 if _overstated(memo[6], memo[7], memo[8]) else memo[8]
    share = (memo[7] - memo[6]) / numbers.standing
    if share <= 0 or memo[8] == np.inf:
        return 0.0, 0.0
    haze += _smoke_between(smoke, man.x, man.y, target.x, target.y)
    terms[1], terms[2] = _step(exposures, share), -numbers.density * haze
    if _chance(chances, man.spotting, target.hiding, terms) < need:
        return 0.0, 0.0
    terms[2] = -numbers.density * (haze + memo[8])
    chance = _chance(chances, man.spotting, target.hiding, terms)
    if not exact and chance > need and haze + memo[8] < numbers.opaque:
        return chance, share
    if memo[9] < 0:
        memo[9] = _trace(grid, *ends, numbers.peer, numbers.opaque, memo[6])[2]
    terms[2] = -numbers.density * (haze + memo[9])
    chance = _chance(chances, man.spotting, target.hiding, terms)
    return (chance, share) if chance >= numbers.floor and haze + memo[9] < numbers.opaque else (0.0, 0.0)


@lean
def pair_roll(seed: int, observer: int, target: int, stirs: int, epoch: int) -> float:
    value = np.uint64(seed)
    for part in (observer, target, stirs, epoch):
        value = value + np.uint64(part) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
        value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        value = value ^ (value >> np.uint64(31))
    return float(value >> np.uint64(11)) / 9007199254740992.0


@kernel
def _sought(men: Records, side: int) -> Floats:
    """A side's men who are still to be looked for, as rows of id, x, y and how far down the list distance puts him."""
    pool, count = np.empty((len(men), 4)), 0
    for index in range(len(men)):
        man = men[index]
        if man.side == side and man.sought:
            pool[count, 0], pool[count, 1], pool[count, 2] = index, man.x, man.y
            pool[count, 3] = 0.1 if man.flash > 0 else 1.0 if man.fit else 25.0
            count += 1
    return pool[:count]


@kernel
def _shortlist(men: Records, observer: int, turn: int, chosen: Ints, keys: Floats, pool: Floats) -> int:
    """Whom he checks: his target, those firing and the nearest, then the rest in rotation. Returns how many."""
    man, count, enemies, most = men[observer], 0, len(pool), len(chosen)
    if enemies <= most:
        for place in range(enemies):
            chosen[place] = int(pool[place, 0])
        return enemies
    first = most * 2 // 3
    x, y, target = man.x, man.y, man.target
    for row in range(enemies):
        other = int(pool[row, 0])
        key = ((pool[row, 1] - x) ** 2 + (pool[row, 2] - y) ** 2) * pool[row, 3] * (other != target)
        if count < first or key < keys[first - 1]:
            place = min(count, first - 1)
            while place > 0 and keys[place - 1] > key:
                keys[place], chosen[place] = keys[place - 1], chosen[place - 1]
                place -= 1
            keys[place], chosen[place], count = key, other, min(count + 1, first)
    for slot in range(most - first):
        other = int(pool[((turn + observer) * (most - first) + slot) % enemies, 0])
        if other not in chosen[:first]:
            chosen[count] = other
            count += 1
    return count


@kernel
def observe(
    grid: Grid, smoke: Floats, tables: tuple[Floats, Floats, Floats], rules: Records, men: Records, tick: int,
    seen: Ints, cued: Ints, best: Ints, news: Records, memos: Floats, log: Floats,
) -> tuple[int, int]:  # fmt: skip
    """This tick's share of the beat's spotting checks.

    `seen[a, b]` is the beat in which a last saw b, and `cued[a, b]` the beat from which he knows to look for him.
    `best[a]` becomes the men whom a would soonest shoot at, then the nearest that he is looking for.
    `news` gets a row for each man who was seen or heard, or has cause to think again. Each roll goes into `log` while
    it has room, as (observer, target, chance, roll, the terms). Returns how many rows each of the two got.
    """
    numbers, beat = rules[0], tick // rules[0].beat + 1
    terms, chosen, keys = np.zeros(len(SPOT_TERMS)), np.zeros(numbers.checks, np.int64), np.zeros(numbers.checks)
    pools, wants = (_sought(men, 1), _sought(men, 0)), np.zeros(best.shape[1] - 1)
    logged = 0
    for index in range(len(men)):  # a man who is seen moving is lost in the tick that he goes out of sight
        news[index].saw, news[index].heard, news[index].changed, target = -1, -1, False, men[index]
        witness, due = target.witness, target.stirred >= tick - 1 or (tick + target.phase) % numbers.beat == 0
        if witness >= 0 and due and target.sought and men[witness].fit and seen[witness, index] >= max(1, beat - 2):
            memo = memos[witness, index % memos.shape[1]]
            chance, _ = spot(
                grid, smoke, tables, numbers, men[witness], target, numbers.watched, 0.0, False, terms, memo
            )
            news[index].saw = witness if chance > 0 else -1
    for observer in range(len(men)):
        man = men[observer]
        if (tick + man.phase) % numbers.beat:
            continue
        first, rumour = best[observer, 0], best[observer, -1]
        best[observer], wants[:], nearest = -1, 0.0, 1e9
        if not man.fit or man.lost:
            continue
        for other in chosen[: _shortlist(men, observer, beat, chosen, keys, pools[man.side])]:
            target = men[other]
            watched = seen[observer, other] > 0 and beat - seen[observer, other] <= 2
            told = cued[observer, other] > 0 and 0 <= beat - cued[observer, other] <= numbers.memory
            known = numbers.watched if watched else numbers.told if told else 0.0
            metres = sqrt((target.x - man.x) ** 2 + (target.y - man.y) ** 2)
            epoch = (tick + 7 * observer + 13 * other) // numbers.keep
            roll = pair_roll(numbers.seed, observer, other, man.stirs << 24 | target.stirs, epoch)
            memo = memos[observer, other % memos.shape[1]]
            chance, share = spot(grid, smoke, tables, numbers, man, target, known, roll, len(log) > 0, terms, memo)
            if chance > 0 and logged < len(log):
                log[logged, 0], log[logged, 1], log[logged, 2], log[logged, 3] = observer, other, chance, roll
                for term in range(len(terms)):
                    log[logged, 4 + term] = terms[term]
                logged += 1
            if roll < chance:
                seen[observer, other], news[other].saw = beat, observer
                if not watched:
                    _spread(men, numbers, observer, other, beat, cued)
                if target.fit:
                    want = target.lure * (0.3 + min(share, 1.0)) / (metres + 10) * (1.5 if target.flash > 0 else 1.0)
                    _rank(best[observer, :-1], wants, other, want * (0.7 + 0.6 * pair_roll(0, observer, other, 0, 0)))
                continue
            if watched:
                seen[observer, other], cued[observer, other] = 0, beat
            if (told or watched) and target.fit and metres < nearest:
                best[observer, -1], nearest = other, metres
            if metres < target.noise * man.hearing:
                cued[observer, other] = beat
                if news[other].heard < 0 or metres < news[other].metres:
                    news[other].heard, news[other].metres = observer, metres
        now = best[observer, 0]
        if now != first and (now < 0 or first < 0 or _distracted(men, observer, now, seen, beat)):
            news[observer].changed = True
        news[observer].changed |= rumour < 0 <= best[observer, -1]
    count = 0
    for index in range(len(men)):
        row = news[index]
        if row.saw >= 0:
            man = men[index]
            man.witness, man.known = row.saw, tick
            man.kx, man.ky = (man.x, man.y) if man.fit else (-1e9, -1e9)
        if row.saw >= 0 or row.heard >= 0 or row.changed:
            news[count] = row
            news[count].man, count = index, count + 1
    return count, logged


@lean
def _distracted(men: Records, observer: int, newcomer: int, seen: Ints, beat: int) -> bool:
    """He has lost the man in his sights, or this one is much nearer."""
    man, other = men[observer], men[newcomer]
    if man.target < 0 or seen[observer, man.target] != beat or not men[man.target].fit:
        return bool(man.target >= 0)
    to_target = (men[man.target].x - man.x) ** 2 + (men[man.target].y - man.y) ** 2
    return bool(4 * ((other.x - man.x) ** 2 + (other.y - man.y) ** 2) <= to_target)


@lean
def _rank(best: Ints, wants: Floats, target: int, want: float) -> None:
    place = len(best)
    while place > 0 and wants[place - 1] < want:
        place -= 1
        if place + 1 < len(best):
            best[place + 1], wants[place + 1] = best[place], wants[place]
    if place < len(best):
        best[place], wants[place] = target, want


@lean
def _spread(men: Records, numbers: Any, observer: int, target: int, beat: int, cued: Ints) -> None:
    """Word of a new contact goes round by voice, and by radio from anyone who has one to hand."""
    man = men[observer]
    if men[target].witness >= 0 and beat - men[target].known // numbers.beat <= 2:
        return  # a friend has him in sight, so it is going round already
    for friend in range(len(men)):
        other = men[friend]
        if other.side == man.side and other.fit and (cued[friend, target] == 0 or cued[friend, target] < beat - 1):
            if (other.x - man.x) ** 2 + (other.y - man.y) ** 2 <= numbers.voice**2:
                cued[friend, target] = beat + numbers.shout
            elif man.netted and other.netted:
                cued[friend, target] = beat + numbers.shout + numbers.radio
