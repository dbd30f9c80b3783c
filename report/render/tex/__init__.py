"""LaTeX for a user's own paper. Its macros are in `templates/tex`."""
