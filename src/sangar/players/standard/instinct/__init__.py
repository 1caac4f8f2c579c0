"""Where Infantry should stand and when they should fire, as three small networks judge it. `training/` teaches them."""
