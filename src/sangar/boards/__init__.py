"""Boards, maps and line of sight."""
