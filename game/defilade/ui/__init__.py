"""The window: scenes, HUD and input."""
