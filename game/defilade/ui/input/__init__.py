"""The keys, the table of order buttons, and what is held down and selected."""
