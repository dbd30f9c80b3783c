"""From a file to its segments. Nothing after this searches the author's source."""
