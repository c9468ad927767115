"""The finished sheet, turned so that the sides may face each other in any direction, as a map that the game plays."""

from dataclasses import dataclass

import numpy as np

from defilade.content.battlemap import BattleMap, Layout, Objective, Zone
from defilade.content.generator.fight import Start
from defilade.content.generator.sheet import Kind, Sheet, Site
from defilade.rules.definition import SIDES
from defilade.rules.stream import Stream
from defilade.terrain.kinds import TILE

_NAMES = ("An", "Binh", "Cam", "Dong", "Hoa", "Long", "My", "Phu", "Tan", "Vinh")
_ENDINGS = ("Chau", "Hiep", "Khanh", "Loc", "Ninh", "Son", "Thanh", "Thuan", "Trung", "Xuan")


@dataclass(frozen=True, slots=True)
class Turn:
    size: tuple[int, int]  # of the sheet: from one side to the other, and across
    upright: bool  # the sides are north and south
    blue_first: bool  # blue is west or north

    @staticmethod
    def choose(width: int, height: int, rng: Stream) -> "Turn":
        """The fight runs the short way only where that leaves room for it."""
        short, long = sorted((width, height))
        crosswise = rng.share() < (0.5 if short == long else 0.35 * (short >= 100 and long <= 2 * short))
        upright = (height > width) != crosswise
        return Turn((height, width) if upright else (width, height), upright, rng.share() < 0.5)

    def finish(self, sheet: Sheet, starts: tuple[Start, Start], sites: list[Site]) -> BattleMap:
        open_ground = sheet.content.rules.open_ground
        legend = sorted({sheet.ids[kind] for kind in np.unique(sheet.kinds).tolist()} | {open_ground})
        kinds = np.array([legend.index(id_) if id_ in legend else 0 for id_ in sheet.ids], np.uint8)[sheet.kinds]
        zones = tuple(
            Zone.model_validate(
                self._area(start.x, start.y, 2 * start.half_depth + 1, 2 * start.half_width + 1)
                | {"name": f"{side.capitalize()} start", "side": side}
            )
            for side, start in zip(SIDES, starts if self.blue_first else starts[::-1], strict=True)
        )
        objectives: list[Objective] = []
        for site in sites:
            across = min(sheet.whole(14, 17), sheet.length * 2 // 5, 2 * min(site.y, sheet.breadth - 1 - site.y) + 1)
            name = _name(sheet, site, [objective.name for objective in objectives])
            area = self._area(site.x, site.y, across, across)
            objectives.append(Objective.model_validate(area | {"name": name, "round": True}))
        return BattleMap(
            legend=tuple(legend),
            open_ground=open_ground,
            kinds=np.ascontiguousarray(kinds.T if self.upright else kinds),
            elevation=np.ascontiguousarray(sheet.heights.T if self.upright else sheet.heights, np.float32),
            layout=Layout(zones=zones, objectives=tuple(objectives)),
        )

    def _area(self, x: int, y: int, width: int, height: int) -> dict[str, object]:
        """In metres, about the middle of a tile."""
        if self.upright:
            x, y, width, height = y, x, height, width
        left, top = x + 0.5 - width / 2, y + 0.5 - height / 2
        return {"x": left * TILE, "y": top * TILE, "width": width * TILE, "height": height * TILE}


def _name(sheet: Sheet, site: Site, used: list[str]) -> str:
    while True:
        if site.place == "hilltop":
            name = f"Hill {sheet.whole(4, 60) * 10 + int(sheet.heights[site.y, site.x])}"
        elif sheet.ids != [kind.id for kind in Kind]:  # a mod's own country, where these names would be out of place
            name = f"Objective {len(used) + 1}"
        else:
            name = f"{sheet.pick(_NAMES)} {sheet.pick(_ENDINGS)} {site.place}"
        if name not in used:
            return name
