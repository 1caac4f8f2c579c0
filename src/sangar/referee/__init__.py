"""Rulings on positions, outside any game."""
