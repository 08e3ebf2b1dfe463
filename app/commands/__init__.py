"""The subcommands of `hearts`, one to a file."""
