"""From BibTeX, BibLaTeX and CSL files to works."""
