"""The sentence of a report, made from its fields."""

from collections.abc import Callable
from string import Formatter
from typing import TYPE_CHECKING

from defilade.sim.interface.events import Reported

if TYPE_CHECKING:
    from defilade.sim.state.world import World


class Message:
    """`what` and `news` are those of `Reported`. `words` may have any of the placeholders below."""

    def __init__(self, what: str, news: str, words: str) -> None:
        self.what, self.news, self._words = what, news, words
        self._fillers = {name: _FILLERS[name] for _, name, _, _ in Formatter().parse(words) if name}

    def worded(self, world: "World", event: Reported) -> Reported:
        text = self._words.format_map({name: fill(world, event) for name, fill in self._fillers.items()})
        return event._replace(text=text)


def _name(world: "World", number: int | None) -> str:
    assert number is not None
    return world.actors[number].profile.name


def _enemy(world: "World", event: Reported) -> str:
    """They do not know his name."""
    assert event.other is not None
    enemy = world.actors[event.other]
    faction = world.content.factions[world.forces[enemy.side].faction]
    return f"{faction.adjective} {world.content.roles[enemy.profile.role].name.lower()}"


_FILLERS: dict[str, Callable[["World", Reported], object]] = {
    "man": lambda world, event: _name(world, event.man),
    "other": lambda world, event: "himself" if event.other == event.man else _name(world, event.other),
    "enemy": _enemy,
    "objective": lambda world, event: world.objectives[event.objective or 0].name or "the objective",
    "weapon": lambda world, event: world.content.weapons[event.detail].name,
    "explosive": lambda world, event: world.content.explosives[event.detail].name.lower(),
    "detail": lambda _, event: event.detail,
    "amount": lambda _, event: event.amount,
}
