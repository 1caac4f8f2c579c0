"""Sangar: an unofficial Advanced Squad Leader table that knows the rules."""
