"""Where the battle on screen is fought: in a process of its own, so that it takes no turns from the window."""
