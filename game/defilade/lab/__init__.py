"""Batches of battles and their statistics."""
