"""Each side's will to go on, and what the enemy can tell of it."""

from defilade.rules.definition import Side, enemy_of
from defilade.rules.endings import FULL_WILL, Plight
from defilade.sim.interface.views import Resolve, Spirit
from defilade.sim.state.actors import Man
from defilade.sim.state.messages import Message
from defilade.sim.state.world import World
from defilade.terrain.ground import centre

_NEWS: dict[Spirit, tuple[Message, Message]] = {  # its own, and the enemy's
    "wavering": (
        Message("wavers", "resolve", "The men have had nearly enough"),
        Message("enemy-wavers", "resolve", "The enemy is wavering"),
    ),
    "withdrawing": (
        Message("breaks-off", "resolve", "We are pulling out"),
        Message("enemy-breaks-off", "resolve", "The enemy is pulling out"),
    ),
    "routed": (
        Message("routs", "resolve", "The men are running"),
        Message("enemy-routs", "resolve", "The enemy is running"),
    ),
}
_RECOVERED = 10  # above the point at which it wavered, so that it does not flicker


def weigh(world: World, side: Side) -> None:
    """Work its will out afresh."""
    state, rules = world.state.sides[side], world.rules.resolve
    if not world.leaving(side):
        state.terms = rules.terms(_plight(world, side))
        will = _will(world, side)
        state.spent = None if will > 0 else world.tick if state.spent is None else state.spent
        shaky = will < rules.wavering + _RECOVERED * (state.spirit == "wavering")
        set_spirit(world, side, "wavering" if shaky else "steady")
    seems = _seeming(world, side)
    if seems != state.seems and seems in _NEWS:
        world.announce(_NEWS[seems][1], enemy_of(side), _whereabouts(world, enemy_of(side)))
    state.seems = seems


def set_spirit(world: World, side: Side, spirit: Spirit) -> None:
    state = world.state.sides[side]
    if spirit != state.spirit and spirit in _NEWS:
        world.announce(_NEWS[spirit][0], side, _whereabouts(world, side))
    state.spirit = spirit


def had_enough(world: World, side: Side) -> bool:
    spent, men = world.state.sides[side].spent, world.sides[side]
    if spent is not None and world.tick - spent >= world.rules.ticks(world.rules.resolve.lasts):
        return True
    if (
        world.state.sides[side].awaited
        and not any(man.fit for man in men)
        and not any(it.lifts for it in world.state.sorties)
    ):
        return True  # nobody is left to call the others in
    return 0 < _out(world, men) >= _strength(world, side) * world.setup.losses(side) - 1e-9


def offer_stands(world: World, side: Side) -> bool:
    return world.tick - world.state.sides[side].offered <= world.rules.ticks(world.rules.withdrawal.offer)


def view(world: World, side: Side) -> Resolve:
    own, enemy = world.state.sides[side], enemy_of(side)
    offer = enemy if offer_stands(world, enemy) else side if offer_stands(world, side) else None
    will = 0.0 if world.leaving(side) else _will(world, side) / FULL_WILL
    return Resolve(will, own.spirit, own.terms, world.state.sides[enemy].seems, offer)


def _strength(world: World, side: Side) -> int:
    return len(world.sides[side]) + world.state.sides[side].awaited


def _will(world: World, side: Side) -> int:
    least = int(world.setup.losses(side) >= 1)  # it fights to the last man
    return max(least, min(FULL_WILL, FULL_WILL + sum([value for _, value in world.state.sides[side].terms])))


def _out(world: World, men: list[Man]) -> int:
    since = world.tick - world.rules.ticks(world.rules.winning.rally)
    return sum(
        [
            (man.nerve.morale == "broken" and man.nerve.broke <= since)
            if (status := man.health.status) == "fit"
            else status != "left" or man.health.evacuated
            for man in men
        ]
    )


def _plight(world: World, side: Side) -> Plight:
    men, will = world.sides[side], world.rules.will
    fit, nerve, pinned, short = [man for man in men if man.health.status == "fit"], 0.0, 0, 0
    for man in fit:
        nerve += max(0.0, 1 - man.nerve.will / max(1.0, will.rested(man.profile.mettle)))
        pinned += man.nerve.fear == "pinned"
        short += not man.kit.gun.spare and man.kit.fired > 0
    leaders = [world.men[unit.men[0]] for unit in world.units if unit.side == side and unit.men]
    count, holding = max(1, len(fit)), world.state.holding
    lately = world.tick - world.rules.ticks(world.rules.resolve.recent)
    known = holding and (holding[0] == side or world.state.believed[side] == world.state.holders)
    return Plight(
        losses=_bearable(world, side, _out(world, men)),
        sudden=_bearable(world, side, _out(world, [man for man in men if man.health.fell > lately])),
        nerve=nerve / count,
        leaders=_out(world, leaders) / max(1, len(leaders)),
        pinned=pinned / count,
        ammunition=short / count,
        enemy_losses=_seen_losses(world, enemy_of(side)),
        ground=(1 if holding[0] == side else -1) if holding and known else 0,
    )


def _bearable(world: World, side: Side, men: int) -> float:
    """So many men, as a share of those that it can lose."""
    return min(1.0, men / max(1e-9, _strength(world, side) * world.setup.losses(side)))


def _seen_losses(world: World, side: Side) -> float:
    contacts = [man.sighting.contact for man in world.sides[side]]
    return _bearable(
        world, side, sum([it.status not in ("fit", "left") or it.sign == "fleeing" for it in contacts if it])
    )


def _seeming(world: World, side: Side) -> Spirit:
    """From the losses that the enemy has seen; and later from seeing it go, or from its fire stopping."""
    state, rules = world.state.sides[side], world.rules
    if state.broke_off is not None:
        going = any(man.pose.pace and world.spotted(man) for man in world.sides[side])
        if going or world.tick - state.broke_off >= rules.ticks(rules.withdrawal.noticed):
            return state.spirit if going or state.seems == "routed" else "withdrawing"
        return state.seems
    hurt = FULL_WILL * (1 - _seen_losses(world, side)) < rules.resolve.wavering + 2 * _RECOVERED
    return "wavering" if hurt or state.seems == "wavering" else "steady"


def _whereabouts(world: World, side: Side) -> tuple[float, float]:
    men = [man for man in world.sides[side] if not man.lost]
    return centre([man.at for man in men if man.fit] or [man.at for man in men] or [(0.0, 0.0)])
