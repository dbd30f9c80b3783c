"""From prose and values to HTML and PDF. Nothing here knows of NLP."""
