"""Infantry by night, on either side of a fight for objectives."""
