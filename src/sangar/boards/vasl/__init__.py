"""Readers for VASL's files."""
