"""`results.json`, and what is made from it alone: the summary and the changes."""
