"""Where the battle on screen is fought: in a process of its own, so that it does not hold up the window."""
