"""The numbers of camouflage, spotting, hearing and tracking."""

from typing import Annotated, get_args

from pydantic import Field

from defilade.rules.check import Difficulty
from defilade.rules.definition import Amount, Definition, Modifier, Pace, Positive, Share, Steps, Ticks, every

Cosine = Annotated[float, Field(ge=-1, le=1)]


class SpottingRules(Definition):
    """The check is the observer's `fieldcraft.spotting` against a difficulty of the target's `fieldcraft.hiding`."""

    checks: Annotated[int, Field(ge=3, le=256)]
    """Enemies that an observer checks each beat."""
    keep: Positive
    """Seconds that a pair keeps its roll, unless either man moves or fires."""
    floor: Share
    """Below this chance there is no roll."""
    opaque: Positive
    """Density that nothing is seen through."""
    peer: Amount
    """Metres of growth right in front of him that he sees through freely."""
    range: Steps
    """[metres, modifier] by apparent range, with the values between rows interpolated."""
    exposure: Steps
    """[share, modifier] by the share of a standing man that shows."""
    density: Amount
    """Taken off for each unit of density between them."""
    perception: Amount
    """Added for each point of perception above average."""
    still: Modifier
    """The target is not moving. His uniform's camouflage counts only when he is still, crawling or sneaking."""
    motion: Annotated[dict[Pace, Modifier], every(*get_args(Pace))]
    """By the target's pace."""
    hiding: Modifier
    """The target is hiding or lying in ambush."""
    stalking: Share
    """A stalker at this share of a run, or less, counts as still (module `traits`)."""
    flash: Modifier
    """The target has just fired."""
    flash_ticks: Ticks
    """Ticks for which a shot gives him away."""
    ahead: Cosine
    """Cosine of half the arc that he sees well."""
    aside: Modifier
    """The target is to one side."""
    behind: Modifier
    """The target is behind him."""
    lens: Cosine
    """Cosine of half the cone that a scope or binoculars magnify, while he is still."""
    running: Modifier
    """The observer is running."""
    watched: Modifier
    """He already has the target in sight."""
    told: Modifier
    """He has been told of the target, has heard him, or has just lost him."""
    memory: Amount
    """Seconds that this help lasts."""
    vague: Amount
    """A heard place is out by up to this share of its distance."""
    fade: Amount
    """Seconds that a heard or last-seen marker stays on the map."""


class TrackRules(Definition):
    """Tracks on soft ground (module `tracks`)."""

    spacing: Positive
    """Metres of ground that hold one track."""
    lasts: Amount
    """Seconds that a track can be read."""
    difficulty: Difficulty
    """Of the `fieldcraft.tracking` check to read one."""
