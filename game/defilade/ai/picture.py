"""One turn's view, sorted into what a commander thinks about."""

from dataclasses import dataclass

from defilade.ai.judgement import Judgement
from defilade.ai.plans import Plan
from defilade.ai.survey import survey_of
from defilade.content.battlemap import Objective
from defilade.rules import chance
from defilade.rules.definition import Point
from defilade.sim.views import Contact, Soldier, View
from defilade.terrain.compiled import Floats
from defilade.terrain.ground import centre, distance

_FLOODS = 4  # a turn's budget of searches over the whole map


@dataclass(slots=True)
class Team:
    name: str
    men: list[Soldier]  # those who can take an order
    at: Point

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple([man.id for man in self.men])

    @property
    def firing(self) -> float:
        return sum([man.target is not None for man in self.men]) / len(self.men)

    @property
    def pinned(self) -> float:
        return sum([man.fear == "pinned" for man in self.men]) / len(self.men)

    @property
    def shot_at(self) -> float:
        return sum([man.threat is not None for man in self.men]) / len(self.men)

    @property
    def moving(self) -> bool:
        """Most of those who can keep up are still on their way."""
        able = [man for man in self.men if man.pace != "crawl" or man.fear == "pinned"] or self.men
        return sum([bool(man.route) or (man.order is None and bool(man.later)) for man in able]) * 3 > len(able)


def place(thing: Soldier | Contact) -> Point:
    return thing.x, thing.y


class Picture:
    def __init__(self, view: View, plan: Plan, judgement: Judgement, seed: int) -> None:
        self.view, self.plan, self.judgement, self._seed = view, plan, judgement, seed
        self.tick, self.ground, self.content = view.tick, view.ground, view.setup.content
        self.rules, self.survey = self.content.rules, survey_of(view.ground, self.content.rules)
        self.side = view.side or "blue"
        self.doctrine = self.content.doctrines[
            self.content.factions[view.setup.scenario.force(self.side).faction].doctrine
        ]
        self.goal = view.setup.scenario.force(self.side).goal
        self.teams = _teams(view)
        self.enemies = [contact for contact in view.contacts if contact.status == "fit"]
        self.recent = [enemy for enemy in self.enemies if self.seconds_since(enemy.tick) <= 20]
        self.enemy_base = next(zone.centre for zone in view.setup.map.layout.zones if zone.side != self.side)
        self.base = next(zone.centre for zone in view.setup.map.layout.zones if zone.side == self.side)
        self.floods = _FLOODS
        self._danger: Floats | None = None

    @property
    def objective(self) -> Objective:
        return self.view.objectives[self.plan.objective].objective

    @property
    def radius(self) -> float:
        return (self.objective.width + self.objective.height) / 4

    @property
    def losses(self) -> float:
        away = sum([man.status == "left" for man in self.view.soldiers])
        return 1 - (sum([len(team.men) for team in self.teams]) + away) / len(self.view.soldiers)

    @property
    def enemy_losses(self) -> int:
        return len(self.view.contacts) - len(self.enemies)

    def seconds_since(self, tick: int) -> float:
        return (self.tick - tick) * self.rules.time.tick

    def roll(self, purpose: str, index: int = 0) -> float:
        return chance.roll(self._seed, self.tick, self.side == "red", purpose, 0, index)

    def once(self, deed: str, seconds: float) -> bool:
        """True, and noted, if it has not done this within that time."""
        if deed in self.plan.done and self.seconds_since(self.plan.done[deed]) < seconds:
            return False
        self.plan.done[deed] = self.tick
        return True

    def enemies_near(self, at: Point, metres: float) -> list[Contact]:
        return [enemy for enemy in self.enemies if distance(at, (enemy.x, enemy.y)) <= metres]

    def nearest_enemy(self, at: Point) -> Contact | None:
        return min(self.recent or self.enemies, key=lambda enemy: distance(at, (enemy.x, enemy.y)), default=None)

    def threat(self, at: Point) -> Point:
        """The place to face from there."""
        enemy = self.nearest_enemy(at)
        if enemy:
            return centre([place(other) for other in self.enemies_near(place(enemy), 20)])
        return self.objective.centre if self.plan.posture == "attack" else self.enemy_base

    def enemy_posts(self) -> list[Point]:
        """A few places that stand for where the enemy is: where he is known to be, and the objective if he has it."""
        posts: list[Point] = []
        for enemy in sorted(self.enemies, key=lambda enemy: (enemy.state == "heard", -enemy.tick)):
            if len(posts) < 6 and all(distance(post, (enemy.x, enemy.y)) > 12 for post in posts):
                posts.append(place(enemy))
        if self.plan.posture == "attack" and self.view.objectives[self.plan.objective].side != self.side:
            posts += self.survey.likely_posts(self.objective, max(1, 5 - len(posts)))
        return posts

    def danger(self) -> Floats:
        """The threat map: by tile, 0 to 1, how well the enemy's posts cover it."""
        if self._danger is None:
            self._danger = self.survey.danger(self.enemy_posts())
        return self._danger


def _teams(view: View) -> list[Team]:
    """An officer with no men of his own goes with the first team under him."""
    able = {man.id: man for man in view.soldiers if man.status == "fit" and man.morale != "broken"}
    parents, teams, officers = {unit.parent for unit in view.units}, [], []
    for unit in view.units:
        men = [able[number] for number in unit.men if number in able]
        if unit.name in parents and len(unit.men) < 3:
            officers += men
        elif men or officers:
            men, officers = men + officers, []
            teams.append(Team(unit.name, men, centre([(man.x, man.y) for man in men])))
    return teams
