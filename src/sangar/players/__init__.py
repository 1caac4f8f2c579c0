"""Computer players, the tactics they share, and matches between players."""
