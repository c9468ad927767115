"""What a battle is made of."""
