"""The tutorial: a small battle that teaches one rule at a time."""
