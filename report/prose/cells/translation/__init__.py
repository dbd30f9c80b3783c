"""A cell runs once, and the other language's string literals translate what it shows.

Before the cells run, `literals` pairs the two languages' strings, `strings` lists them with the
`uses` that the code makes of each, and `faults` refuses those that are more than words. While they
run, `rewriting` has them tell a `recorder` of each text that they build, and it notes the
translation in a `glossary`. `shown` looks the output up there, and `in_prose` the prose's values.
Start at `translator`, which is what the notebook calls.
"""
