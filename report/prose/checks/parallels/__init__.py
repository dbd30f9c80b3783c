"""What a translation keeps though all its words change: the date, cited pages and lists."""
