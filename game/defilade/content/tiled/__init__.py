"""Tiled maps: read in every form that the editor saves, and written so that it opens them."""
