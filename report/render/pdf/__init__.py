"""The PDF, through WeasyPrint."""
