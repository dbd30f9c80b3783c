"""A scoreboard as tables, figures, a summary and a record."""
