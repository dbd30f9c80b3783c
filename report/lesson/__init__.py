"""The lesson: its experiment, and the values, tables and figures of its handout."""
