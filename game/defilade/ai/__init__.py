"""Opponents: a side's view in, orders out."""
