"""The window and its loop, and the player's settings, mods and files."""
