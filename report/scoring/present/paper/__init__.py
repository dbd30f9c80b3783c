"""`--format tex`: the tables and the numbers of a user's own paper. Start at `files`."""

ALL_TABLES, NUMBERS = "tables.tex", "numbers.tex"
