"""What the player hears. It is all synthesised, and all made from one side's views."""

from defilade.ui.sound.cues import Cue
from defilade.ui.sound.hearing import Listener
from defilade.ui.sound.soundscape import Soundscape, Volumes

__all__ = ["Cue", "Listener", "Soundscape", "Volumes"]
