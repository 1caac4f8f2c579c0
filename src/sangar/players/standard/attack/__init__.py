"""Infantry on the attack."""
