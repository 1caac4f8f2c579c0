"""What every game shares: dice, hexes, explained numbers, procedures, saves and file reading."""
