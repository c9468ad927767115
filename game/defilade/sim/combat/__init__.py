"""Firing, and what bullets and blasts do."""
