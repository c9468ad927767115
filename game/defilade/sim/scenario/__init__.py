"""A scenario's events: their facts, their actions and their mistakes."""
