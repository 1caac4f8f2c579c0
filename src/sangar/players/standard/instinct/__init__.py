"""Where Infantry should stand, as two small networks judge it. `training/` teaches them by self-play."""
