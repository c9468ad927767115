"""The playtester's tools, which a battle or a replay lays over the field."""
