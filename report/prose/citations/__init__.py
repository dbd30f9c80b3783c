"""Citations and their list.

`read/` turns a bibliography's files into works, `csl/` words those in a citation style, and `write`
is the pass that puts the result on the page.
"""
