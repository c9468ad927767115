"""Set up a quick battle or a sandbox: the ground, the forces, the conditions and the rules."""

import copy
import secrets
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import get_args

from defilade import folders
from defilade.content import menu, skirmish
from defilade.content.battlemap import BattleMap
from defilade.content.catalogue import Setup
from defilade.content.outfit import roles_in, units_of
from defilade.content.skirmish import POINTS, SIZES, Country, Site, Skirmish
from defilade.errors import DefiladeError
from defilade.rules.conditions import Light, Weather
from defilade.rules.definition import SIDES, Side
from defilade.rules.endings import Mission
from defilade.rules.ruleset import Preset
from defilade.ui.draw import marks
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import DIM, FOE, TEXT
from defilade.ui.field.chart import TINTS, Chart
from defilade.ui.pacing import jobs
from defilade.ui.scenes.air_missions import AirMissions, spent
from defilade.ui.scenes.briefing import LEVELS
from defilade.ui.scenes.dialogs import Ask, Option, Picker
from defilade.ui.scenes.lists import Block
from defilade.ui.scenes.page import Page, caption, choice, sheet, stepper
from defilade.ui.scenes.router import Router

COLUMN = 560
AS_DRAWN = "As drawn", "The map's own objectives and zones."


class Quick(Page):
    def __init__(self, router: Router, *, sandbox: bool = False) -> None:
        super().__init__(router)
        self._sandbox, self._content = sandbox, router.loadout.content
        self.heading = "Sandbox" if sandbox else "Quick battle"
        self.subheading = "Choose the ground and the men to start with. The rest is open in play." * sandbox
        self._fault = self.scroll()
        armies = menu.armies(self._content)
        first = Skirmish(
            Country("Medium", _seed()),
            {"blue": armies[0], "red": armies[:2][-1]},
            self._content.rules.preset,
            mission="meeting",
        )
        if not router.skirmish or not set(router.skirmish.factions.values()) <= set(armies):
            router.skirmish = first  # kept, so that the next battle starts from the last one's choices
        self.plan, self.level = router.skirmish, "regular"
        self._country = self.plan.ground if isinstance(self.plan.ground, Country) else Country("Medium", _seed())
        self._reading: tuple[Site | Country, Future[BattleMap]] | None = None
        self._making: tuple[str, Future[Setup]] | None = None
        self._shown: Setup | None = None  # stays on screen while the next is being made
        self._mission_chosen = self.plan is not first
        self.chart: Chart | None = None

    @property
    def setup(self) -> Setup | None:
        """None while the map or the mission is being made. Raises whatever is wrong with the map."""
        ground = self.plan.ground
        if not self._reading or (self._reading[0] != ground and self._reading[1].done()):
            self._reading = ground, jobs.start("map", partial(skirmish.map_of, ground, self._content))
            self.chart = self._making = self._shown = None
        if self._reading[0] != ground or not self._reading[1].done():
            return None
        battle_map = self._reading[1].result()
        self.chart = self.chart or Chart(self.window.image_cache, battle_map, self._content)
        if not self._making or (self._making[0] != repr(self.plan) and self._making[1].done()):
            # Laying out a mission finds routes, which is too slow for a frame.
            make = partial(copy.deepcopy(self.plan).setup, self._content, battle_map)
            self._making = repr(self.plan), jobs.start("mission", make)
        if self._making[0] != repr(self.plan) or not self._making[1].done():
            return None
        self._shown = self._making[1].result()
        return self._shown

    def draw_body(self, pen: Pen, box: Box) -> None:
        left, top, whole, tall = box
        x, y, width, height = preview = sheet(pen, (left + COLUMN + 12, top, whole - COLUMN - 12, tall), 8)
        try:
            setup = self.setup
        except DefiladeError as error:
            setup, lines = None, [Block(line, size=13) for line in str(error).splitlines()]
            blocks = [Block("This map cannot be played", FOE, True, 18), Block(""), *lines]
            self._fault.prose(pen, blocks, (x + 16, y + 16, width - 40, height - 32))
        else:
            if self._shown and self.chart:
                self.chart.draw(pen, preview, TINTS[self.plan.light])
                self.chart.draw_plan(pen, self._shown, None)
            else:
                pen.text("Surveying the ground…", x + width / 2, y + height / 2, 15, DIM, align="centre")
        self._draw_form(pen, sheet(pen, (left, top, COLUMN, tall)), self._shown)
        self.offer(
            pen, "Start" if self._sandbox else "Briefing", partial(self._go, setup) if setup else None, main=True
        )
        self.footnote(pen, box, f"Your own Tiled maps are listed from {folders.player_maps()}")

    def _draw_form(self, pen: Pen, box: Box, setup: Setup | None) -> None:
        plan, ground, (x, y, width, height) = self.plan, self.plan.ground, box
        pitch = min(48, (height - 124) / 12)
        tall = min(36, pitch - 5)

        def heading(words: str) -> None:
            nonlocal y
            y += 10 * (y > box[1])
            caption(pen, words, x, y + 5)
            y += 22

        def row(label: str = "") -> Box:
            nonlocal y
            pen.text(label, x, y + tall / 2, 14, DIM)
            y += pitch
            return (x + 96, y - pitch, width - 96, tall) if label else (x, y - pitch, width, tall)

        heading("Ground")
        name = ground.name if isinstance(ground, Site) else "Generated"
        pen.button(f"{name}…", row("Map"), self._pick_map, name="Map")
        if isinstance(ground, Country):
            choice(pen, "Size", row(), {size: size for size in SIZES}, ground.size, lambda size: self._make(size=size))
            left, top, room, _ = row("Seed")
            ask = partial(Ask, self.window, "The map's seed", str(ground.seed), "Make it", self._type_seed)
            pen.button(f"{ground.seed}…", (left, top, room / 2 - 2, tall), lambda: self.window.push(ask()), name="Seed")
            pen.button("Another", (left + room / 2 + 2, top, room / 2 - 2, tall), lambda: self._make(seed=_seed()))
        else:
            y += 2 * pitch
        heading("Mission")
        name, description = self._described(plan.mission)
        pen.text(description, x + 96, y - 17, 13, TEXT, width=width - 96)
        left, top, room, _ = row("Kind")
        pen.button(f"{name}…", (left, top, room / 2 - 2, tall), self._pick_mission, name="Mission")
        if plan.mission:
            whose = (left + room / 2 + 12, top, room / 2 - 12, tall)
            choice(pen, "For", whose, {side: side.title() for side in SIDES}, plan.side, self._give_to, 32)
        heading("Forces")
        for side in SIDES:
            left, top, room, _ = place = row(side.title())
            pen.stamp(marks.base(side == "blue", round(6 * pen.scale)), x + 66, top + tall / 2)
            army = self._content.factions[plan.factions[side]].name
            if plan.on_offer(self._content, side):
                place, cost = (left, top, room - 174, tall), spent(plan, self._content, side)
                label, buy = f"Helicopters: {cost} pts…" if cost else "Helicopters…", partial(self._buy_missions, side)
                pen.button(label, (left + room - 170, top, 170, tall), buy, name=f"{side}: helicopters")
            pen.button(f"{army}…", place, partial(self._pick_army, side), name=f"{side}: army")
            points, label = plan.points[side], f"{plan.points[side]:,} points"
            if setup:
                men = sum(len(roles_in(setup.content, unit)) for unit in units_of(setup, side))
                men += sum(len(roles_in(setup.content, lift.unit)) for lift in setup.scenario.force(side).lifts)
                label += f": {men} {'man' if men == 1 else 'men'}"
            fewer, more = [step for step in POINTS if step < points][-1:], [step for step in POINTS if step > points]
            less, plus = (partial(plan.points.__setitem__, side, to[0]) if to else None for to in (fewer, more))
            stepper(pen, side, row(" "), label, less, plus)
        heading("Conditions")
        for label, key, kind in (
            ("Light", "light", Light),
            ("Weather", "weather", Weather),
            ("Rules", "preset", Preset),
        ):
            options = {option: option.title() for option in get_args(kind)}
            choice(pen, label, row(), options, getattr(plan, key), partial(setattr, plan, key))
        levels = {level: level.title() for level in LEVELS if level != "script"}
        if not self._sandbox:
            choice(pen, "Opponent", row(), levels, self.level, partial(setattr, self, "level"))

    def _go(self, setup: Setup) -> None:
        source = self.router.loadout.source.of(None)
        source = replace(source, settings={**source.settings, "rules.preset": self.plan.preset})
        if self._sandbox:
            self.router.begin(setup, dict.fromkeys(SIDES), source, sandbox=True)
        else:
            self.router.briefing(setup, source, self.level, dict(self.plan.points), self.plan.side)

    def _make(self, size: str | None = None, seed: int | None = None) -> None:
        country = self._country
        self.plan.ground = self._country = Country(size or country.size, country.seed if seed is None else seed)
        self.plan.mission = self.plan.mission or "meeting"  # nobody drew this map

    def _described(self, mission: Mission | None) -> tuple[str, str]:
        if mission is None:
            return AS_DRAWN
        rules = self._content.rules.missions[mission]
        return rules.name, rules.description

    def _pick_mission(self) -> None:
        missions: list[Mission | None] = [*self._content.rules.missions]
        options = [
            Option(*self._described(mission), partial(self._choose_mission, mission), mission == self.plan.mission)
            for mission in missions + [None] * isinstance(self.plan.ground, Site)
        ]
        self.window.push(Picker(self.window, "The mission", options))

    def _choose_mission(self, mission: Mission | None) -> None:
        self.plan.mission, self._mission_chosen = mission, True
        self.plan.points = self.plan.even_points(self._content)

    def _give_to(self, side: Side) -> None:
        """The mission takes its points with it."""
        plan = self.plan
        plan.points[side], plan.side = plan.points[plan.side], side
        plan.points = plan.even_points(self._content)

    def _type_seed(self, text: str) -> None:
        if not text.isdecimal() or len(text) > 12:
            raise DefiladeError(f"A seed is a whole number of up to 12 digits, such as 1968, not {text!r}.")
        self._make(seed=int(text))

    def _choose_site(self, site: Site) -> None:
        self.plan.ground, self._reading = site, None  # read it anew: it may have been mended since
        if not self._mission_chosen:
            self.plan.mission = None

    def _pick_map(self) -> None:
        ground = self.plan.ground
        options = [Option("Generated", "New country, from a seed", self._make, isinstance(ground, Country))]
        for site in skirmish.sites(self._content, self.router.loadout.source.mods):
            options.append(Option(site.name, site.origin, partial(self._choose_site, site), site == ground))
        self.window.push(Picker(self.window, "The map", options))

    def _buy_missions(self, side: Side) -> None:
        self.window.push(AirMissions(self.window, self.plan, self._content, side))

    def _pick_army(self, side: Side) -> None:
        content, factions = self._content, self.plan.factions
        options = []
        for id_ in menu.armies(content):
            army, choose = content.factions[id_], partial(factions.__setitem__, side, id_)
            options.append(Option(army.name, content.doctrines[army.doctrine].name, choose, id_ == factions[side]))
        self.window.push(Picker(self.window, f"The {side} army", options))


def _seed() -> int:
    return secrets.randbelow(100_000)
