"""Marking what a form or a spreadsheet collected, against a key's `answers.csv`."""
