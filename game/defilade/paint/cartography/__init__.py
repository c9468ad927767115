"""The parts of a province's map."""
