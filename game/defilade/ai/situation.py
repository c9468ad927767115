"""One turn's view, sorted into what a commander thinks about."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from defilade.ai.difficulty import Difficulty
from defilade.ai.plans import Plan
from defilade.content.battlemap import Objective
from defilade.content.house_rules import Carried, modifiers_of
from defilade.jit import Floats, UncheckedCall
from defilade.rules import chance
from defilade.rules.definition import Point, enemy_of
from defilade.sim.interface.orders import Aid, Disarm, Drag, Guard, Hide
from defilade.sim.interface.views import Contact, Soldier, View
from defilade.survey import kernels
from defilade.survey.survey import survey_of
from defilade.terrain.ground import along, centre, distance

_POSTED = {Hide, Guard, Aid, Drag, Disarm}
_RECENT = 20.0  # seconds
_MOURNING = 90.0  # seconds for which it shuns the place where a man fell
_KILLING_GROUND = 25.0  # and by how many metres
_PLACED = {"terrain", "range", "rise"}
_OF_THE_GROUND = {*_PLACED, "light", "weather", "side", "pace"}
_RULES = 8  # modifiers that it weighs when it picks a post
_ATTENDED = 12  # teams that it sees to in one turn
_PLANS = 3  # teams given new ground in one turn
_FLOODS = 4  # a turn's budget of searches over the whole map
_COMPANY = 60  # men past which its turns are half as frequent, and each does twice the work
_within, _nearest = UncheckedCall(kernels.within), UncheckedCall(kernels.nearest)


@dataclass(slots=True, eq=False)
class Team:
    name: str
    men: list[Soldier]  # those who can take an order
    at: Point
    firing: float  # shares of its men
    pinned: float
    shot_at: float

    @classmethod
    def of(cls, name: str, men: list[Soldier]) -> "Team":
        x = y = 0.0
        firing = pinned = shot_at = 0
        for man in men:
            x, y = x + man.x, y + man.y
            firing += man.target is not None
            pinned += man.fear == "pinned"
            shot_at += man.threat is not None
        count = len(men)
        return cls(name, men, (x / count, y / count), firing / count, pinned / count, shot_at / count)

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple([man.id for man in self.men])

    @property
    def moving(self) -> bool:
        """Most of those who can keep up are still on their way."""
        able = [man for man in self.men if man.pace != "crawl" or man.fear == "pinned"] or self.men
        return sum([bool(man.route) or (man.order is None and bool(man.later)) for man in able]) * 3 > len(able)


def place(thing: Soldier | Contact) -> Point:
    return thing.x, thing.y


def turns_in_one(view: View) -> int:
    """Looking over a large force is most of the work of a turn."""
    return 2 if len(view.soldiers) > _COMPANY else 1


class Whereabouts:
    """Some of the enemies, to be looked up by place."""

    def __init__(self, enemies: list[Contact]) -> None:
        self.enemies, self._found = enemies, np.empty(len(enemies), np.int64)
        self._places = np.array([value for it in enemies for value in (it.x, it.y)], np.float64).reshape(-1, 2)

    def only(self, some: list[Contact]) -> "Whereabouts":
        return self if len(some) == len(self.enemies) else Whereabouts(some)

    def near(self, at: Point, metres: float) -> list[Contact]:
        count, enemies = _within.call(self._places, at[0], at[1], metres, self._found), self.enemies
        return [enemies[index] for index in self._found[:count].tolist()] if count else []

    def nearest(self, at: Point) -> Contact | None:
        return self.enemies[_nearest.call(self._places, at[0], at[1])] if self.enemies else None


class Situation:
    def __init__(self, view: View, plan: Plan, difficulty: Difficulty, seed: int) -> None:
        self.view, self.plan, self.difficulty, self._seed = view, plan, difficulty, seed
        self.tick, self.ground, self.content = view.tick, view.ground, view.setup.content
        self.rules, self.survey = self.content.rules, survey_of(view.ground, self.content.rules)
        self.side = view.side or "blue"
        force = view.setup.scenario.force(self.side)
        self.doctrine, self.goal = self.content.doctrines[self.content.factions[force.faction].doctrine], force.goal
        self.enemy_force = view.setup.scenario.force(enemy_of(self.side))
        self.enemy_goal = self.enemy_force.goal
        self._seconds = self.rules.time.tick  # of a tick
        self.teams, self._lately = _teams(view), view.tick - _RECENT / self._seconds
        sought = {unit.unit for unit in self.enemy_force.units if unit.stranded}  # wanted alive, so no target
        self.quarry = [contact for contact in view.contacts if contact.role in sought] if sought else []
        self.enemies = [contact for contact in view.contacts if contact.status == "fit" and contact.role not in sought]
        self.recent = [enemy for enemy in self.enemies if enemy.tick >= self._lately]
        turns = turns_in_one(view)
        self.floods, self.plans = _FLOODS * turns, _PLANS * turns
        self._about: Objective | None = None
        # A large force is seen to a part at a time, so that a turn's work stays bounded.
        parts = -(-len(self.teams) // (_ATTENDED * turns)) or 1
        self.attended = self.teams[self.tick // (self.rules.time.beat * difficulty.beats * turns) % parts :: parts]
        self._known = Whereabouts(self.enemies)
        self._recent = self._known.only(self.recent)
        self._seen = self._recent.only([enemy for enemy in self.recent if enemy.state != "heard"])
        self._posts: list[Point] | None = None
        self._danger: Floats | None = None

    @property
    def objective(self) -> Objective:
        return self._about or self.view.objectives[self.plan.objective].objective

    @cached_property
    def house_rules(self) -> list[Carried]:
        """The modifiers of a shot that depend on where it is fired from."""
        found = modifiers_of(self.content, self.view.setup.scenario)
        shots = (it for it in found if it.rule.affects == "shot" and it.kind in ("", "terrain"))
        facts = ((it, it.rule.when.given().keys()) for it in shots)
        return [it for it, keys in facts if keys <= _OF_THE_GROUND and (it.kind or keys & _PLACED)][:_RULES]

    @property
    def in_hand(self) -> bool:
        return self.view.objectives[self.plan.objective].side == self.side

    @property
    def enemy_base(self) -> Point:
        return next(zone.centre for zone in self.view.setup.map.layout.zones if zone.side != self.side)

    @property
    def radius(self) -> float:
        return (self.objective.width + self.objective.height) / 4

    @property
    def on_objective(self) -> bool:
        objective = self.objective
        west, east, holds = objective.x - 1, objective.x + objective.width + 1, objective.holds
        for man in self.view.soldiers:
            if west < man.x < east and man.status == "fit" and man.morale != "broken" and holds(man.x, man.y):
                return True
        return False

    @property
    def enemy_losses(self) -> int:
        return len(self.view.contacts) - len(self.enemies) - len(self.quarry)

    def seconds_since(self, tick: int) -> float:
        return (self.tick - tick) * self._seconds

    def part(self, teams: list[Team], objective: Objective | None = None) -> "Situation":
        """The same situation, for some of the teams and perhaps another objective."""
        if objective is self._about and teams == self.teams:
            return self
        part = copy(self)
        part.teams, part._about = teams, objective
        part.attended = [team for team in self.attended if team in teams]
        return part

    def is_recent(self, enemy: Contact) -> bool:
        return enemy.tick >= self._lately

    def roll(self, purpose: str, index: int = 0) -> float:
        return chance.roll(self._seed, self.tick, self.side == "red", purpose, 0, index)

    def once(self, deed: str, seconds: float) -> bool:
        """True, and noted, if it has not done this within that time."""
        if deed in self.plan.done and self.seconds_since(self.plan.done[deed]) < seconds:
            return False
        self.plan.done[deed] = self.tick
        return True

    def enemies_near(self, at: Point, metres: float) -> list[Contact]:
        return self._known.near(at, metres)

    def seen_near(self, at: Point, metres: float) -> list[Contact]:
        """Those seen lately, and not merely heard."""
        return self._seen.near(at, metres)

    def nearest_enemy(self, at: Point) -> Contact | None:
        return self._recent.nearest(at) or self._known.nearest(at)

    def threat(self, at: Point) -> Point:
        """The place to face from there."""
        enemy = self.nearest_enemy(at)
        if enemy:
            return centre([place(other) for other in self.enemies_near(place(enemy), 20)])
        if self.plan.posture == "attack":
            return self.objective.centre
        return self.tracks_lead(at) or self.enemy_base

    def tracks_lead(self, at: Point) -> Point | None:
        """Where the nearest of the enemy's tracks that it has read were heading."""
        tracks = [it for it in self.view.things if it.kind == "track" and it.side != self.side]
        track = min(tracks, key=lambda it: distance(at, (it.x, it.y)), default=None)
        return self.ground.clamp(along((track.x, track.y), track.heading, 30)) if track else None

    def enemy_posts(self) -> list[Point]:
        """A few places that stand for where the enemy is: where he is known to be, and the objective if he has it."""
        if self._posts is not None:
            return self._posts
        posts: list[Point] = []
        for enemy in sorted(self.enemies, key=lambda enemy: (enemy.state == "heard", -enemy.tick)):
            if all(distance(post, (enemy.x, enemy.y)) > 12 for post in posts):
                posts.append(place(enemy))
                if len(posts) == 6:
                    break
        if self.plan.posture == "attack" and not self.in_hand:
            posts += self.survey.likely_posts(self.objective, max(1, 5 - len(posts)))
        elif self.plan.posture == "seize" and self.difficulty.expects and not posts:
            way = self.survey.way(self.enemy_base, self.objective.centre, 25)
            posts += [point for point, _ in way[1:4]]
        elif self.plan.posture == "exit":  # ground that the enemy starts on is where an ambush would be
            held = [held.objective for held in self.view.objectives if held.objective.side not in (None, self.side)]
            wary = chance.roll(self._seed, 0, self.side == "red", "wary") < 0.6
            posts += [post for area in held[:2] if wary for post in self.survey.likely_posts(area, 3)]
        self._posts = posts
        return posts

    def killing_grounds(self) -> list[Point]:
        """Where its own men have just fallen."""
        fresh = [man for man, tick in self.plan.fallen.items() if self.seconds_since(tick) < _MOURNING]
        return [place(man) for man in self.view.soldiers if man.id in fresh] if fresh else []

    def danger(self) -> Floats:
        """The threat map: by tile, how well the enemy's posts cover it, 0 to 1, and more where men have fallen."""
        if self._danger is None:
            self._danger = self.survey.danger(self.enemy_posts())
            if self.difficulty.wariness and (places := self.killing_grounds()):
                metres = self.survey.whole.metres_from_nearest(places[:8], _KILLING_GROUND)
                self._danger = self._danger + (1 - metres / np.float32(_KILLING_GROUND)) * np.float32(
                    self.difficulty.wariness
                )
        return self._danger


def _teams(view: View) -> list[Team]:
    """An officer with no men of his own goes with the first team under him."""
    able = {man.id: man for man in view.soldiers if man.status == "fit" and man.morale != "broken"}
    # Men who lie low on the objective or look after somebody are left to it, while there are others to do the fighting.
    free = {
        number: man
        for number, man in able.items()
        if type(man.order) not in _POSTED and not (man.later and _POSTED.intersection(map(type, man.later)))
    }
    able = free if len(free) > len(able) - len(free) else able
    parents, teams, officers = {unit.parent for unit in view.units}, [], []
    for unit in view.units:
        men = [able[number] for number in unit.men if number in able and not unit.detached]
        if unit.name in parents and len(unit.men) < 3:
            officers += men
        elif men or officers:
            men, officers = men + officers, []
            teams.append(Team.of(unit.name, men))
    return teams
