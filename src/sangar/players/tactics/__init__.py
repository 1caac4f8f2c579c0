"""What computer players share: shot values, danger, distances, and what the victory conditions ask."""
