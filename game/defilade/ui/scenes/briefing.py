"""Before a battle: the map, the situation, the mission and the forces, as the chosen side knows them."""

from collections import Counter
from functools import partial

from defilade.content.catalogue import Setup
from defilade.content.outfit import Outfit, roles_in, units_of
from defilade.rules.definition import SIDES, Side, enemy_of
from defilade.terrain.ground import centre
from defilade.ui.app.source import Source
from defilade.ui.draw import words
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, GOOD, RULE, TEXT
from defilade.ui.field.camera import Camera
from defilade.ui.field.chart import TINTS, Chart
from defilade.ui.hud import layout
from defilade.ui.scenes.lists import Block
from defilade.ui.scenes.page import Page, choice, sheet
from defilade.ui.scenes.router import Router
from defilade.ui.scenes.victory_terms import OTHERWISE, ways_to_win

COLUMN = 520
LEVELS = {
    "green": "The poorest judgement: a first opponent.",
    "regular": "Sound judgement.",
    "veteran": "The best judgement, with the same dice and the same knowledge.",
    "script": "Follows the orders that the scenario gives it.",
}


class Briefing(Page):
    def __init__(
        self,
        router: Router,
        setup: Setup,
        source: Source,
        level: str = "regular",
        points: dict[Side, int] | None = None,
        side: Side = "blue",
    ) -> None:
        super().__init__(router)
        self._setup, self._source, self._points = setup, source, points or {}
        self.heading, self.subheading = setup.scenario.name, setup.scenario.place
        self.chart, self._text = Chart(self.window.image_cache, setup.map, setup.content), self.scroll()
        self._outfits: dict[Side, Outfit] = {}
        self.side: Side | None = side
        self.level = "script" if self._scripted() else level
        self._lead(side)

    def uncovered(self) -> None:
        self._lead(self.side)

    def draw_body(self, pen: Pen, box: Box) -> None:
        left, top, whole, tall = box
        self.chart.draw(pen, sheet(pen, (left, top, whole - COLUMN - 12, tall), 8), TINTS[self._setup.scenario.light])
        self.chart.draw_plan(pen, self.known, self.side)
        x, y, width, height = sheet(pen, (left + whole - COLUMN, top, COLUMN, tall))
        larger = 2 * (height > 650)
        orders = [
            block._replace(size=block.size + larger * (block.size > 11) * (1 if block.words else 4))
            for block in self.orders
        ]
        self._text.prose(pen, orders, (x, y - 6, width, height - 104))
        y += height - 92
        pen.fill((x, y - 12, width, 1), RULE)
        self._paint_opening(pen)
        self.offer(pen, "Start", self.start, main=True)
        self.draw_choices(pen, (x, y, width, 92))
        if self.side:
            self.footnote(pen, box, "The battle opens paused, so that you can place your men within their zone.")

    def draw_choices(self, pen: Pen, box: Box) -> None:
        x, y, width, _ = box
        sides: dict[Side | None, str] = {side: words.side(self._setup, side) for side in SIDES}
        choice(pen, "Lead", (x, y, width, 32), sides | {None: "Spectate"}, self.side, self._lead)
        levels = {level: level.title() for level in LEVELS if level != "script" or self._scripted()}
        label = "Opponent" if self.side else "Both sides"
        choice(pen, label, (x, y + 38, width, 32), levels, self.level, partial(setattr, self, "level"))
        pen.text(LEVELS[self.level], x + 98, y + 86, 12, DIM, width=width - 98)
        self.offer(pen, "Outfit", self._outfit if self.side else None)

    def forces(self) -> list[Block]:
        friend = self.side or "blue"
        return [block for each in (friend, enemy_of(friend)) for block in force_of(self.known, each, each == friend)]

    def start(self) -> None:
        outfit = self._outfits.get(self.side) if self.side else None
        setup = outfit.setup() if outfit else self._setup
        ai: dict[Side, str | None] = {side: None if side == self.side else self.level for side in SIDES}
        ai = {side: level for side, level in ai.items() if level != "script"}  # a side left out gets its script
        self.router.begin(setup, ai, self._source if setup is self._setup else self._source.of(None))

    def _paint_opening(self, pen: Pen) -> None:
        """While the player reads, so that the loading screen need not. The men will stand about their posts."""
        plan, side = self._setup.map.layout, self.side or "blue"
        units = self._setup.scenario.force(side).units
        posts = [unit.at for unit in plan.units if unit.side == side] + [unit.at for unit in units if unit.at]
        zones = [zone.centre for zone in plan.zones if zone.side == side]
        camera = Camera(self._setup.map.size)
        camera.fit(layout.field_area(pen), pen.scale)
        camera.open_on(
            posts + [centre(zones) for unit in units if not unit.at], [each.centre for each in plan.objectives]
        )
        self.chart.atlas.paint_ahead(camera)

    def _outfit(self) -> None:
        if side := self.side:
            if side not in self._outfits:
                self._outfits[side] = Outfit(self._setup, side, self._points.get(side, 0))
            self.router.outfitting(self._outfits[side], self._setup, self.start)

    def _scripted(self) -> bool:
        return any(self._setup.scenario.force(side).script for side in SIDES if side != self.side)

    def _lead(self, side: Side | None) -> None:
        self.side = side
        if self.level == "script" and not self._scripted():
            self.level = "regular"
        outfit = self._outfits.get(side) if side else None
        setup = outfit.setup() if outfit and outfit.spent <= outfit.points else self._setup
        self.known = setup.known_to(side) if side else setup
        self.orders = _orders(self.known, side, self.forces())


def _orders(setup: Setup, side: Side | None, forces: list[Block]) -> list[Block]:
    scenario, rules = setup.scenario, setup.content.rules

    def section(name: str, *blocks: Block) -> list[Block]:
        return (
            [Block(name.upper(), AMBER, True, 11), *blocks, Block("", size=20)] if any(b.words for b in blocks) else []
        )

    if side:
        mission = [Block(scenario.force(side).mission, TEXT, True, 16)]
    else:
        mission = [Block(f"{words.short_army(setup, each)}: {scenario.force(each).mission}") for each in SIDES]
    conditions = words.conditions(scenario) if rules.on.conditions else "Light and weather play no part"
    return [
        *section("Situation", Block(scenario.description, size=13)),
        *section("Mission", *mission),
        *section("Winning and losing", *_endings(setup, side)),
        *section("Forces", *forces),
        *section(
            "Conditions", Block(f"{conditions}. {setup.minutes:g} minutes. {rules.preset.title()} rules.", size=13)
        ),
    ][:-1]


def _endings(setup: Setup, side: Side | None) -> list[Block]:
    blocks, friend = [], side or "blue"
    for each, heading, colour in ((friend, "You win if", GOOD), (enemy_of(friend), "You lose if", FOE)):
        blocks.append(Block(heading if side else f"{words.side(setup, each)} win if", colour, True, 13))
        blocks += [Block(f"· {way}", size=13) for way in ways_to_win(setup, each, side)]
    return [*blocks, Block(OTHERWISE, DIM, size=13)]


def force_of(setup: Setup, side: Side, friend: bool) -> list[Block]:
    content, units = setup.content, units_of(setup, side)
    roles = [content.roles[role] for unit in units for role in roles_in(content, unit)]
    arms = Counter(content.weapons[role.weapon].name for role in roles)
    kit = ", ".join(f"{number} {name}" for name, number in arms.most_common())
    force = setup.scenario.force(side)
    if (mortars := force.mortars) and content.rules.on.mortars and content.factions[force.faction].mortar:
        kit += f"; {mortars} mortar mission{'s' * (mortars > 1)}"
    strength = f"{words.army(setup, side)}, {len(roles):,} {'man' if len(roles) == 1 else 'men'}"
    air = [Block(line, DIM, size=13) for line in _air(setup, side)]
    return [Block(strength, FRIEND if friend else FOE, True), Block(kit, DIM, size=13), *air]


def _air(setup: Setup, side: Side) -> list[str]:
    content, force, lines = setup.content, setup.scenario.force(side), []
    faction = content.factions[force.faction]
    flown = faction.aircraft if content.rules.on.aircraft and faction.pilot else {}
    if men := sum(len(roles_in(content, lift.unit)) for lift in force.lifts):
        how = (
            f"to be lifted in by {content.aircraft[flown['lift-in']].name}" if "lift-in" in flown else "to come on foot"
        )
        lines.append(f"{men} more {how}")
    missions = [
        f"{words.air_mission(mission).lower()} ×{count}"
        for mission, count in force.helicopters.items()
        if count and mission in flown and mission != "lift-in"
    ]
    if force.wingman and "gun-run" in flown:
        missions.append("a gunship covers each landing")
    return [*lines, f"Helicopters: {', '.join(missions)}"] if missions else lines
