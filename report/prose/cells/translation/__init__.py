"""A cell runs once, and the other language's string literals translate what it shows.

`literals` pairs the two languages' strings, `uses` finds what the code does with each, and `faults`
refuses those that are no mere words. While the cells run, `rewriting` has them tell a `recorder` of
each text that they build, and it notes the translation in a `glossary`. `shown` looks the output up
there. `translator` is what the notebook calls.
"""
