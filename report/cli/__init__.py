"""One command a file. Each is imported only when it is asked for."""

from report.cli.program import main

__all__ = ["main"]
