"""What a man decides for himself."""
