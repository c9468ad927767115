"""The panels round and over the field."""
