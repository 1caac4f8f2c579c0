"""The ASL engine."""
