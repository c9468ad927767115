"""What the debrief tells of a battle."""
