"""Python cells in the prose.

`pairing` matches the two languages' cells, and `notebook` runs them. `mime` turns what a cell
displays into `outputs`, which `blocks` lays out with their captions. `translation` gives them the
other language's words.
"""
