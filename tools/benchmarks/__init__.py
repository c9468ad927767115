"""Scripts that measure the game or try to break it. docs/figures.md gives their results."""
