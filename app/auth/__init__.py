"""Users and their sessions: who is calling."""
