"""The replays of a campaign's battles, which lie among the player's others."""

import hashlib
from pathlib import Path

from defilade.campaign.tour import Mission, Outcome
from defilade.ui.app import library


def replay_of(mission: Mission, outcome: Outcome) -> Path:
    """Named after how it came out, so that a copy of the file finds it, and another tour of that seed does not."""
    battle = mission.seed, outcome.minutes, outcome.enemy_casualties, [(it.man, it.fate) for it in outcome.parts]
    return library.replay_named(mission.name, hashlib.sha256(repr(battle).encode()).hexdigest()[:6])
