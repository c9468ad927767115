"""What keeps frames on time: workers, and work put off."""
