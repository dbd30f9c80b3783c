"""`--format moodle`: each sheet as one cloze question, in a file that Moodle imports.

`bank` joins the questions that `question` makes. `cloze` writes their gaps, and `markup` their
HTML, with the formulas that `mathjax` can set.
"""
