"""Many games between computer players, kept on disk and summed up: a scenario's balance."""
