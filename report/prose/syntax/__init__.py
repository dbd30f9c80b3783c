"""The Markdown grammar, with one construct a file. It makes tokens, and knows of no page."""
