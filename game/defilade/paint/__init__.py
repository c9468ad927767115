"""Terrain and figures as pictures, with no window."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # or importing pygame prints a banner on standard output
