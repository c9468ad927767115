"""Defilade: infantry tactics in real time with pause."""
