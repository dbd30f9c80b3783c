"""The HTML that authors write within Markdown: what is a tag, and what a tag asks for."""
