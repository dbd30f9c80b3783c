"""Gold and predictions from files or lists: reading, tag schemes and alignment."""
