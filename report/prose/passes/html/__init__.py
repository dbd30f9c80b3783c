"""The author's HTML, which is given the tokens that the same things have in Markdown.

So no tag of the author's is ever copied to the page, and every later pass works within them.
"""
