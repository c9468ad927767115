"""One battle: the systems, in their order."""

from copy import deepcopy
from operator import attrgetter

from defilade.content.catalogue import Setup
from defilade.content.problems import ContentError
from defilade.rules.definition import SIDES, Side
from defilade.sim import editing, snapshots, view_builder
from defilade.sim.behaviour import reflexes, teams
from defilade.sim.combat import blasts, bullets, injury, line_of_fire
from defilade.sim.endings import judging, scoring
from defilade.sim.interface import edits
from defilade.sim.interface.events import Event
from defilade.sim.interface.journal import Journal
from defilade.sim.interface.orders import Order, Refusal, checked
from defilade.sim.interface.service import ServiceRecord
from defilade.sim.interface.views import Result, Soldier, Tally, View
from defilade.sim.orders.issuing import issue
from defilade.sim.queries import Queries
from defilade.sim.registry import new_world
from defilade.sim.scenario import firing, mistakes
from defilade.sim.snapshots import Snapshot
from defilade.sim.state.actors import Man
from defilade.sim.state.kit import weigh
from defilade.sim.state.muster import muster
from defilade.sim.state.world import SLOW, World
from defilade.sim.systems import command, movement, posture, spotting
from defilade.terrain.ground import Ground

_ID = attrgetter("id")
_Pickled = tuple[Setup, Ground, Snapshot, dict[Side | None, list[Event]], Journal | None]


def ground_of(setup: Setup) -> Ground:
    return Ground(setup.map.shapes(setup.content.terrain))


class Simulation:
    """A `ground` may be shared by any number of battles on the same map and terrain."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._soldiers: dict[Side, tuple[Soldier, ...]] = {}  # for the views of this moment to share

    @classmethod
    def start(cls, setup: Setup, seed: int, soldiers: int | None = None, ground: Ground | None = None) -> "Simulation":
        ground = ground or ground_of(setup)
        world = new_world(setup, ground, *muster(setup, ground, seed, soldiers))
        for man in world.men.values():
            weigh(world, man)
            posture.settle(world, man)
            for hook in world.hooks.on_muster:
                hook(world, man)
        command.keep_in_touch(world)
        if problems := [*mistakes.in_events(world), *mistakes.in_lifts(world)]:
            raise ContentError(problems)
        return cls(world)

    @classmethod
    def restore(cls, setup: Setup, snapshot: Snapshot, ground: Ground | None = None) -> "Simulation":
        """The setup may have other numbers and modules than it had; they apply from the next tick."""
        return cls(snapshots.restore(setup, ground or ground_of(setup), snapshot))

    def __getstate__(self) -> _Pickled:
        """esper's worlds do not pickle, so it goes as a snapshot, with what a snapshot leaves out."""
        return self.setup, self.ground, self.snapshot(), self._world.events, self._world.journal

    def __setstate__(self, state: _Pickled) -> None:
        setup, ground, snapshot, events, journal = state
        self._world, self._soldiers = snapshots.restore(setup, ground, snapshot), {}
        self._world.events, self._world.journal = events, journal

    @property
    def setup(self) -> Setup:
        return self._world.written

    @property
    def ground(self) -> Ground:
        return self._world.ground

    @property
    def seed(self) -> int:
        return self._world.state.seed

    @property
    def tick(self) -> int:
        return self._world.tick

    @property
    def result(self) -> Result | None:
        return scoring.result(self._world)

    @property
    def soldier_ticks(self) -> int:
        """Men still in the fight, summed over the ticks so far."""
        return self._world.state.soldier_ticks

    def order(self, side: Side, order: Order) -> tuple[Refusal, ...]:
        self._soldiers.clear()
        return issue(self._world, side, checked(order))

    def edit(self, edit: edits.Edit) -> None:
        """Raises DefiladeError, and changes nothing, if it cannot be made. Older `queries` are stale afterwards."""
        self._soldiers.clear()
        self._world = editing.apply(self._world, edit)

    def keep_journal(self) -> Journal:
        """From now on, note every roll."""
        self._world.journal = self._world.journal or Journal()
        return self._world.journal

    def step(self) -> list[Event]:
        """One tick. Returns everything that happened, whoever saw it."""
        world = self._world
        if world.state.result:
            return []
        self._soldiers.clear()
        world.tick = world.state.tick = world.tick + 1
        world.events = {None: [], "blue": [], "red": []}
        movement.move(world)
        world.state.soldier_ticks += world.table.update(world)
        movement.keep_apart(world)
        spotting.spot(world)
        reflexes.think(world)
        for hook in world.hooks.before_landing:
            hook(world)
        bullets.land(world)
        blasts.burst(world)
        for hook in world.hooks.each_tick:
            hook(world)
        _upkeep(world)
        if world.tick % world.beat == 0:
            command.keep_in_touch(world)
            teams.direct(world)
            for hook in world.hooks.each_beat:
                hook(world)
            firing.fire_events(world)
            if world.amendments != world.state.amendments:  # much is worked out once from the light and the goals
                self._world = snapshots.restore(world.written, world.ground, snapshots.take(world))
                self._world.events, self._world.journal = world.events, world.journal
                world = self._world
            judging.judge(world)
        blasts.drift(world)
        for hook in world.hooks.after_tick:
            hook(world)
        return world.events[None]

    def view(self, side: Side | None) -> View:
        for each in (side,) if side else SIDES:
            if each not in self._soldiers:
                self._soldiers[each] = view_builder.soldiers(self._world, each)
        men = self._soldiers[side] if side else tuple(sorted(self._soldiers["blue"] + self._soldiers["red"], key=_ID))
        return view_builder.view(self._world, side, men)

    def queries(self, side: Side | None) -> Queries:
        return Queries(self._world, side)

    def tally(self, side: Side) -> Tally:
        return scoring.tally(self._world, side)

    def service_records(self, side: Side) -> dict[int, ServiceRecord]:
        """Of the side's named men, by id."""
        men = self._world.sides[side]
        return {man.id: deepcopy(man.parts[ServiceRecord]) for man in men if man.profile.person}

    def snapshot(self) -> Snapshot:
        return snapshots.take(self._world)

    def warm_up(self) -> None:
        """Run the kernels that only a shot would otherwise reach. It changes nothing."""
        world = self._world
        world.table.passed(0, 0.0, (1.0, 0.0), 0.0, 1.0, 1.0)
        world.table.in_the_way(0, (0.0, 0.0), 1.0, (1.0, 0.0), 1.0, 1.0, 0.0)
        world.table.sighted((0.0, 0.0), 1.0, "red", 0)
        world.roll(world.men[0], "warming up")
        world.ground.any_cover((0.0, 0.0), 1.0, (1.0, 0.0), 1.0)
        world.table.fallen((0.0, 0.0), 1.0, None)
        world.near((0.0, 0.0), 1.0)
        world.ground.sight((0, 0), 1, (1, 1), 1)
        for tall in (1.0, None):
            line_of_fire.line_of_fire(world, world.men[0], (0.0, 0.0), tall)
        world.ground.footing(0.0, 0.0)
        world.ground.flood(world.men[0].at, 1)
        world.ground.fly((0, 0), 0, (1, 0), 0, 1, 1)

    def hash(self) -> str:
        return snapshots.digest(self._world)


def _upkeep(world: World) -> None:
    """What happens to a man once a beat, spread over its ticks. What changes slowly waits for every other beat."""
    turn, hooks = world.tick // world.beat, world.hooks
    for man in world.by_phase[-world.tick % world.beat]:
        health = man.health
        if health.bleeding or health.vitals.timer:
            injury.linger(world, man)
        if health.status != "fit" or not isinstance(man, Man):
            continue
        for hook in hooks.upkeep:
            hook(world, man)
        for hook in () if (turn + man.id) % SLOW else hooks.slow_upkeep:
            hook(world, man)
