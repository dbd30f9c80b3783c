"""Keeping a translation in step with its source.

`sections` cuts both files at their headings, and `record` holds them as they were when last in
step. `pairs` compares the three, and `assembly` makes the translation's page of what is current.
"""
