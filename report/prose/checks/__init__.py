"""What must hold of a finished page."""
