"""Pure arithmetic and its data types: dice, checks, shots, bodies. No world, no I/O."""
