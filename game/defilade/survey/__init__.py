"""Reading a map for its cover and its fields of fire. Routes and the AI both do."""
