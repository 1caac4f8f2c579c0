"""Teaches the networks of `standard` by self-play. docs/standard-player.md gives the method."""
