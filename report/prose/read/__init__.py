"""From a file to its segments."""
