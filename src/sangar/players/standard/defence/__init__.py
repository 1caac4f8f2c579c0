"""Infantry that must hold, and the fire discipline and routs of either side."""
