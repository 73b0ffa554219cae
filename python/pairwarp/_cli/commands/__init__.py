"""The subcommands. Each is a module with `configure(parser)` and `run(args)`."""
