"""Mods: TOML files, layered in order and resolved into one Content."""
