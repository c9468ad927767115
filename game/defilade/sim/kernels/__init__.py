"""The compiled loops over the soldier table."""
