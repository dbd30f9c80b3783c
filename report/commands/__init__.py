"""One module a command. Each has `run(arguments)`, and is imported only when it is asked for."""
