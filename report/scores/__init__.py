"""The evaluation report for users' own systems."""
