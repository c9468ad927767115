"""The numbers of how a battle ends, and the arithmetic of a side's will and of a result."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from defilade.rules.definition import Amount, Count, Definition, Positive, Share

Grade = Literal["", "marginal", "clear", "decisive"]
Mission = Literal["meeting", "attack", "defence", "ambush", "patrol", "raid"]
FULL_WILL = 100


class WinningRules(Definition):
    """How a battle is won, unless its scenario says otherwise."""

    losses: Share
    """A side must break off with this share of its men out of action or broken, unless the scenario has its own
    `losses`. At 1 it fights to the last man."""
    rally: Amount
    """Seconds that a man has to have been broken before he counts, which is his leader's chance to rally him."""
    hold: Amount
    """Seconds for which a side must hold every objective, uncontested, before the enemy concedes."""
    contest: Amount
    """Metres from an objective within which a man contests it, by firing or by being on his way there."""
    allowance: Amount
    """Seconds to fight that a side always gets, beyond the time that it needs to walk to the objective."""
    raid: Amount
    """Seconds that raiders must have an objective to themselves."""
    minutes: Annotated[Positive, Field(le=480)]
    """The time limit."""
    found: Amount
    """Metres within which a stranded man is found by a friend, or cornered by an enemy who sees him."""
    capture: Amount
    """Seconds for which he has to be cornered, with no friend near, to be taken."""
    casualty: Count
    """Points for each enemy dead, down or fled."""
    prisoner: Count
    """Points for each enemy who surrenders, or is left behind wounded."""
    objective: Count
    """Points for each objective held at the end."""
    clear: Amount
    """A victory is clear when the winner leads by this many times the worth of his mission, and marginal below."""
    decisive: Amount
    """The same, for a decisive one."""

    def mission(self, men: int, objectives: int) -> int:
        """For a side of so many: more than the enemy could score without it, so that it always decides the winner."""
        return men * max(self.casualty, self.prisoner) + objectives * self.objective + 1

    def grade(self, lead: int, mission: int) -> Grade:
        if not lead:
            return ""
        return (
            "decisive" if lead >= self.decisive * mission else "clear" if lead >= self.clear * mission else "marginal"
        )


class Plight(NamedTuple):
    """How a side stands. Each is a share, 0 to 1."""

    losses: float  # of those at which it must break off
    sudden: float  # the same, of those lost just now
    nerve: float  # that its fit men have lost
    leaders: float  # out of action
    pinned: float
    ammunition: float  # of its fit men, on their last rounds
    enemy_losses: float  # that it has seen, of those at which the enemy must break off
    ground: int  # 1 while its own clock runs, and −1 while the enemy's does


class ResolveRules(Definition):
    """A side's will to go on. It starts at 100, and losses alone would bring it to 0 at `winning.losses`."""

    sudden: Amount
    """Lost besides, if all of those losses have come at once."""
    recent: Amount
    """Seconds for which a loss is sudden."""
    nerve: Amount
    """Lost if its fit men have no will left."""
    leaders: Amount
    """Lost if every leader that it started with is out of action."""
    pinned: Amount
    """Lost while all of its men are pinned."""
    ammunition: Amount
    """Lost if all of its men are on their last rounds."""
    enemy_losses: Amount
    """Gained on seeing the enemy lose as many as he can bear."""
    ground: Amount
    """Gained while it holds all that it came for, and lost while the enemy does."""
    wavering: Amount
    """Below this it wavers."""
    lasts: Amount
    """Seconds at 0 after which it breaks off."""
    rout: Share
    """Breaking off becomes a rout when this share of its fit men are broken."""

    def terms(self, plight: Plight) -> tuple[tuple[str, int], ...]:
        terms = (
            ("Losses", -FULL_WILL * plight.losses),
            ("Sudden losses", -self.sudden * plight.sudden),
            ("The men's nerve", -self.nerve * plight.nerve),
            ("Leaders lost", -self.leaders * plight.leaders),
            ("Men pinned", -self.pinned * plight.pinned),
            ("Short of ammunition", -self.ammunition * plight.ammunition),
            ("Enemy losses seen", self.enemy_losses * plight.enemy_losses),
            ("The ground", self.ground * plight.ground),
        )
        return tuple((name, round(value)) for name, value in terms if round(value))


class WithdrawalRules(Definition):
    """How a side leaves the field."""

    rearguard: Amount
    """Seconds that the rearguard stays."""
    fetch: Amount
    """Metres that a man goes to carry out a wounded friend."""
    cut_off: Amount
    """Metres from an enemy within which a wounded man is not fetched, and a straggler is taken."""
    edge: Annotated[float, Field(ge=4, le=50)]
    """Metres from the map's edge at which a man has got away."""
    longest: Amount
    """Seconds after which the battle ends even if some are still on the field."""
    noticed: Amount
    """Seconds after which the enemy can tell that it is going, if he has not seen it sooner."""
    offer: Amount
    """Seconds that an offer of a ceasefire stands."""


class MissionRules(Definition):
    """One kind of quick battle, for the side whose mission it is."""

    name: str
    """Shown to the player."""
    description: str
    """What he has to do, in a line."""
    enemy: Positive
    """The enemy's points for each of his own, for an even fight."""
    mortars: Count = 0
    """Mortar missions that he can call."""
    minutes: Annotated[Positive, Field(le=480)]
    """The time limit on a map 320 m long. A longer one gets more."""
