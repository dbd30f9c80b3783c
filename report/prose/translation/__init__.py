"""Keeping a translation in step with its source.

`sections` cuts both files at their headings, and `record` holds them as they were when last in
step. `matching` and `partners` find each section again, and `pairs` says which are behind.
`assembly` makes the translation's page of what is current, with `in_force`, `notes` and `targets`
for what crosses sections.
"""
