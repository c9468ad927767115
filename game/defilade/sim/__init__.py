"""The battle itself: orders go in, views and events come out."""
