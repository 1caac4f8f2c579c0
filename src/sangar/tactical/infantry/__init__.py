"""The infantry rules, one topic a file."""
