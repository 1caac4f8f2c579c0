"""Fire in the enemy's turn, and routs. They serve either side."""
