"""The reader of a notebook. It gives the segments that the same lecture has as Markdown."""
