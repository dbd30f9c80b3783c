"""`--format tex`: the tables and the numbers of a user's own paper. Start at `files`."""
