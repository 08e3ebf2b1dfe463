"""Live matches: making and joining them, their log, their sockets and their clock."""
