"""Serves the web page and the API reference, from memory and from this host alone."""
