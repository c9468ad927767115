"""The window. It sees a battle only through views, events and queries, and acts on it only through orders."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # or importing pygame prints a banner on standard output
