"""The Citation Style Language 1.0.2, for styles that cite in the text. `citer` is the way in.

citeproc-py gives only its locale files. Its processor neither tells like citations apart nor
collapses them, and it garbles initials, sorting and the punctuation of most public styles.
"""
