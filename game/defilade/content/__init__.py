"""TOML and Tiled files, read into validated, frozen definitions."""
