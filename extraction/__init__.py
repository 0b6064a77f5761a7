"""Page in, events out. No network, database or clock."""
