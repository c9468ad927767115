"""Send the window random mouse, key and resize events across all of its screens, and list every fault that they find.

    python -m tools.benchmarks.monkey --events 20000 --seed 1 [--campaigns 0.25]

It draws into nothing, and keeps its saves and settings in a folder that it then deletes. The seed fixes the events and
the battles; which frame a worker finishes in is up to the machine, so a long run does not repeat exactly.
"""

import argparse
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import partial
from random import Random
from unittest import mock

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from defilade import folders
from defilade.battle import Match
from defilade.campaign import fighting, stages
from defilade.campaign.starting import new_tour
from defilade.campaign.storage import SUFFIX, CampaignFile, unused_name
from defilade.campaign.tour import Tour
from defilade.content import menu
from defilade.content.loading import load_content, with_settings
from defilade.content.setups import load_setup
from defilade.ui.app import crashes
from defilade.ui.app.window import Window
from defilade.ui.input import keys
from defilade.ui.pacing.warming import warm
from defilade.ui.playtest.waiting import Waiting
from defilade.ui.routing import SceneRouter
from defilade.ui.scenes.battle import Battle
from defilade.ui.scenes.loading import Loading
from tools.benchmarks.bench import table

SIZES = ((1280, 720), (1280, 720), (1281, 1023), (1366, 768), (1600, 900), (1920, 1080), (2560, 721), (3840, 2160))
TEXTS = ("a", "7", "-1", " ", ".", "/", "..", "é", "<b>", "{0}", "%s", "\x00", "💥", "9" * 40, ", autosave")
MODS = {"": 0, "ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}
STAY = 300  # events, after which it is taken somewhere else
CAMPAIGNS = 0.25  # the share of those places that are in a campaign


class Monkey:
    def __init__(
        self, router: SceneRouter, seed: int, sizes: tuple[tuple[int, int], ...] = SIZES, stay: int = STAY,
        campaigns: float = CAMPAIGNS,
    ) -> None:  # fmt: skip
        self.router, self.window, self._rng, self._sizes, self._stay = router, router.window, Random(seed), sizes, stay
        self.events: Counter[str] = Counter()  # by screen
        self.faults: dict[str, str] = {}  # a traceback for each line that raised
        self._clicked: Counter[tuple[str, str]] = Counter()
        self._screen, self._since = "", 0
        self._campaigns = campaigns
        self._tour: Tour | None = None

    def run(self, events: int) -> None:
        with mock.patch("secrets.randbelow", self._rng.randrange):
            while self.events.total() < events:
                try:
                    self._turn()
                except Exception as error:
                    last = traceback.extract_tb(error.__traceback__)[-1]
                    self.faults.setdefault(f"{last.filename}:{last.lineno}", traceback.format_exc())
                    self.events["(faults)"] += 1
                    crashes.salvage(self.window, self.router.source, error)

    def _turn(self) -> None:
        window, rng = self.window, self._rng
        if not window.scenes or self._since > self._stay:
            self._leap()
        self._screen = type(window.scenes[-1]).__name__
        if isinstance(window.scenes[-1], Loading | Waiting) and rng.random() < 0.9:
            time.sleep(0.03)
        else:
            for event in self._gesture():
                if window.scenes:
                    self.events[type(window.scenes[-1]).__name__] += 1
                    self._since += 1
                    window.handle(event)
        if rng.random() < 0.7 or not window.pen.hotspots:  # or else several come in one frame
            window.frame(rng.choice((0.0, 0.016, 0.1, 0.25)))

    def _leap(self) -> None:
        """To the title; or into a campaign, the thick of a battle or its end, which are otherwise a long way off."""
        rng, self._since = self._rng, 0
        self.router.title()
        self.window.frame(0)
        if rng.random() < self._campaigns:
            self._open_campaign()
        elif (roll := rng.random()) > 0.8:
            self.window.show(Battle(self.router, self._under_way()))
            self.window.frame(0)
        elif roll < 0.2:
            content = self.router.loadout.content
            name = rng.choice(menu.in_order(content))
            setup = load_setup(name, with_settings(content, {f"scenarios.{name}.minutes": 0.1}))
            match = Match.start(setup, rng.randrange(1000), {rng.choice(("blue", "red")): None}, record=True)
            while not match.result:
                match.step()
            self.window.show(Battle(self.router, match))
            self.window.frame(60)

    def _open_campaign(self) -> None:
        """One stage further on each time, in a tour whose battles last a minute or two."""
        content, rng = self.router.loadout.content, self._rng
        if self._tour and not self._tour.finished:
            fighting.fight_stage(self._tour)
        elif menu.campaigns(content):
            short = {f"rules.missions.{name}.minutes": rng.choice((1, 2)) for name in content.rules.missions}
            short |= {f"scenarios.{name}.minutes": 1 for name in menu.in_order(content)}
            id_ = rng.choice(menu.campaigns(content))
            side = rng.choice(content.campaigns[id_].sides)
            self._tour = new_tour(with_settings(content, short), id_, side, rng.randrange(1000))
        if not self._tour:
            return
        file = CampaignFile.open(
            CampaignFile.create(unused_name(folders.campaigns() / f"Monkey{SUFFIX}"), self._tour).path
        )
        if (offer := file.tour.led) is not None and rng.random() < 0.5:  # in its battle, or at the end of it
            stages.set_out(file.tour)
            match = fighting.start(file.tour, offer, fighting.DEPUTY, record=True)
            last = rng.choice((100, 10_000))
            fighting.fight(match, lambda: match.tick >= last)
            file.battles[offer] = match.saved()
            file.write()
        self.router.open_campaign(file.path)
        while isinstance(self.window.scenes[-1], Loading):
            self.window.frame(0.1)
            time.sleep(0.03)
        self.window.frame(3)

    def _under_way(self) -> Match:
        """With helicopters about, or with the winter mod's mortars, wound tables and events."""
        name, mods = self._rng.choice((("hot-lz", ()), ("hot-lz", ()), ("frozen-river", ("winter",))))
        setup = load_setup(name, load_content(mods, {"rules.aircraft.delay": 5}))
        match = Match.start(setup, self._rng.randrange(1000))
        for _ in range(self._rng.randrange(80, 480)):
            match.step()
        match.hand_over(self._rng.choice(("blue", "blue", "red")), None)
        return match

    def _gesture(self) -> list[pygame.Event]:
        rng, pen, roll = self._rng, self.window.pen, self._rng.random()
        anywhere = rng.randrange(-9, pen.screen.width + 9), rng.randrange(-9, pen.screen.height + 9)
        if roll < 0.004:
            self.window.resize(rng.choice(self._sizes))
            return [pygame.Event(pygame.WINDOWRESIZED)]
        if roll < 0.01:
            return [pygame.Event(rng.choice((pygame.WINDOWLEAVE,) * 9 + (pygame.QUIT,)))]
        if roll < 0.05:
            return [pygame.Event(pygame.TEXTINPUT, text=rng.choice(TEXTS))]
        if roll < 0.13:
            x, y = rng.choice((0, 0, 0, 0.7)), rng.choice((-3, -1, -1, -0.3, 0, 0.3, 1, 3))
            return [pygame.Event(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y)]
        if roll < 0.35:
            chord = rng.choice([*keys.bindings().values(), "left shift", "delete", "a"])
            prefix, name = chord.split("+", 1) if chord.startswith(("ctrl+", "shift+")) else ("", chord)
            key = partial(pygame.Event, key=pygame.key.key_code(name), mod=MODS[prefix], unicode=name[:1])
            return [key(pygame.KEYDOWN), key(pygame.KEYUP)][: rng.choice((1, 2, 2, 2, 2, 2))]
        at, button = anywhere, rng.choice((1, 1, 2, 3, 3))
        if roll < 0.7 and (spots := [spot for spot in pen.hotspots if spot.action]):
            # The less a button has been pressed, the likelier it is, so that no corner is left out.
            # Those that differ only by a number count as one, or thirty faces would take every click.
            kinds = [spot.name.rstrip("0123456789 ") for spot in spots]
            weights = [1 / (1 + self._clicked[self._screen, kind]) / kinds.count(kind) for kind in kinds]
            spot, kind = rng.choices(list(zip(spots, kinds, strict=True)), weights)[0]
            self._clicked[self._screen, kind] += 1
            at, button = spot.area.center, 1
        end = anywhere if rng.random() < 0.2 else at
        move = partial(pygame.Event, pygame.MOUSEMOTION, rel=(rng.randint(-99, 99), rng.randint(-99, 99)))
        down = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
        whole = [move(pos=at), down, move(pos=end), pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button)]
        return rng.choice((whole,) * 7 + (whole[:1], whole[:3], whole[2:]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--campaigns", type=float, default=CAMPAIGNS, help="the share of its visits that are to one")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="defilade-monkey-", ignore_cleanup_errors=True) as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", DEFILADE_HOME=home)
        monkey = Monkey(SceneRouter(Window()), options.seed, campaigns=options.campaigns)
        warm()
        monkey.window.start_workers()
        try:
            monkey.run(options.events)
        except KeyboardInterrupt:
            print("Stopped early.")
        finally:
            monkey.window.close()
            print(*monkey.faults.values(), sep="\n")
            print(", ".join(f"{screen} {count:,}" for screen, count in monkey.events.most_common()))
            found = f"{len(monkey.faults)} in {monkey.events.total():,} events"
            table([(f"Faults, with seed {options.seed}", "none", found, not monkey.faults)])
    sys.exit(bool(monkey.faults))


if __name__ == "__main__":
    main()
