"""Saves and replays."""
