"""Scoring tagged text, and the evaluation report."""
