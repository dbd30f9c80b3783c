"""The steps from parsed Markdown to an edition."""
