"""An author's SVG, rewritten so that WeasyPrint draws what a browser does. See `rewriting`."""
