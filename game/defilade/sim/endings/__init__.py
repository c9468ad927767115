"""How a battle ends: ground and goals, each side's will to go on, leaving the field, and the result."""
