"""The game table: starting, playing and reviewing games."""
