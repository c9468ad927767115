"""Giving orders, and carrying out those that need no module."""
