"""Grids and compiled kernels: sight, bullet paths, routes. Lengths are metres; x runs east and y south."""
