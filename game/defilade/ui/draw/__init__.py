"""What every screen is drawn with: the pen, colours, type, symbols and small controls."""
