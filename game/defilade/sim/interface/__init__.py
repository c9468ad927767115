"""What goes into a battle and what comes out. The AI and the window import nothing else from the folders of `sim`."""
