"""Pages that were written for Jekyll, MkDocs or Docusaurus, and what their sites give them."""
