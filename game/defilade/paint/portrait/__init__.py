"""The parts of a portrait. The origin lies between the eyes, and the chin is about one unit below it."""
