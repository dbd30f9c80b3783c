"""Jupyter's files: `file` reads the JSON, and `layout` sets the cells one under another."""
