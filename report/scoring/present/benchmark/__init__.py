"""Several test sets in one report. All of it is made from plain results, and holds no corpus."""
