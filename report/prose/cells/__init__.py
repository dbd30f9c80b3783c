"""Python cells in the prose."""
