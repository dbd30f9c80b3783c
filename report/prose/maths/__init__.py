"""Formulas: TeX, macros and the values in them."""
