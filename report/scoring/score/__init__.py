"""Metrics, baselines, intervals and span errors. Nothing here knows of files or pages."""
