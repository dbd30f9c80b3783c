"""`python -m olcut`, for where the command `olcut` is not on the path."""

from report.cli.program import run

if __name__ == "__main__":
    run()
