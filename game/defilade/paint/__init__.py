"""Terrain and figures as pictures, with no window."""
