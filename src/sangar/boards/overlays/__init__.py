"""Overlays: pieces of terrain laid over the boards."""
