"""Connections to the database, and its migrations. Each package declares its own tables."""
