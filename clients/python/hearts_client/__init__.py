"""A small async client for hearts-server."""
