"""How a command ends, besides with 0."""

BAD_INPUT, CRASHED, INTERRUPTED = 1, 70, 130
