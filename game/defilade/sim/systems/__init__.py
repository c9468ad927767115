"""One rule a file. `sim.simulation` calls them in one explicit order."""
