"""Optional chapters and special rules."""
