"""Gold and predictions from files or lists: dialects, tag schemes and alignment."""
